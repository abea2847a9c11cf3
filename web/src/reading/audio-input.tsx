import { useEffect, useState } from 'preact/hooks';
import { FileInput } from '../files/inputs';
import { requireSmall, type Source } from '../files/source';
import type { ModelChoice } from '../models/load';
import { ModelFields, RunModel } from '../models/model-controls';
import { Alert } from '../ui/layout';
import { asProblem, type Problem } from '../workers/protocol';
import { useJob } from '../workers/use-job';
import type { SpeechProgress, SpeechRequest } from './speech-worker';
import SpeechWorker from './speech-worker?worker';
import type { Recording } from './types';

const MODELS = ['Xenova/wav2vec2-base-960h'];
const SAMPLE_RATE = 16_000;
/** The model's memory grows with the square of the length. */
const MAX_SECONDS = 60;

async function monoSamples(source?: Source): Promise<Float32Array> {
  if (!source) throw new Error('Open an audio file first.');
  const file = new Blob([source.content]);
  requireSmall(source.name, file);
  const decoding = new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer());
  const buffer = await decoding.catch(() =>
    Promise.reject(new Error(`${source.name} is not audio that this browser can read.`)),
  );
  if (buffer.duration > MAX_SECONDS) {
    throw new Error(
      `${source.name} lasts ${Math.ceil(buffer.duration)} seconds, and this page takes at most ${MAX_SECONDS}.`,
    );
  }
  const mixer = new OfflineAudioContext(1, buffer.length, SAMPLE_RATE);
  const sound = new AudioBufferSourceNode(mixer, { buffer });
  sound.connect(mixer.destination);
  sound.start();
  return (await mixer.startRendering()).getChannelData(0);
}

export function AudioInput({ onRecording }: { onRecording(recording?: Recording): void }) {
  const [model, setModel] = useState<ModelChoice>({ name: MODELS[0], dtype: 'q8' });
  const [audio, setAudio] = useState<Source>();
  const [problem, setProblem] = useState<Problem>();
  const job = useJob<SpeechRequest, Recording, SpeechProgress>(SpeechWorker);
  useEffect(() => onRecording(job.result), [job.result]);

  async function transcribe() {
    setProblem(undefined);
    try {
      job.run({ model, samples: await monoSamples(audio) });
    } catch (error) {
      setProblem(asProblem(error));
    }
  }
  return (
    <>
      <FileInput
        label="Audio"
        hint={`Up to ${MAX_SECONDS} seconds. The default model knows English.`}
        source={audio}
        onChange={setAudio}
      />
      <ModelFields model={model} suggestions={MODELS} onChange={setModel} />
      <RunModel action="Transcribe" job={job} onRun={transcribe} />
      <Alert problem={problem} />
    </>
  );
}
