// The real models as pipelines, their inputs, and what Python transformers 5.17.0 made of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import wavefile from 'wavefile';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';

// Debian's pocketsphinx-testdata: real speech at 16 kHz.
const SPEECH_FOLDER = process.env.BEAMKIT_SPEECH_DATA ?? '/usr/share/pocketsphinx/test/data';

export const TASKS = {
  't5-small': 'text2text-generation',
  distilgpt2: 'text-generation',
  smollm2: 'text-generation',
  wav2vec2: 'automatic-speech-recognition',
  'whisper-tiny': 'automatic-speech-recognition',
};

export async function loadPipeline(name, options) {
  // Imported late: a process that loads another version of ONNX Runtime can still use the rest of this file.
  const { pipeline } = await import('@huggingface/transformers');
  return pipeline(TASKS[name], await checkpointFolder(name), {
    dtype: 'fp32',
    session_options: { intraOpNumThreads: 1 },
    ...options,
  });
}

export function readClip(name) {
  const bytes = readFileSync(join(SPEECH_FOLDER, name));
  const samples = name.endsWith('.raw')
    ? new Int16Array(Uint8Array.from(bytes).buffer)
    : new wavefile.WaveFile(bytes).getSamples();
  return Float32Array.from(samples, (sample) => sample / 32768);
}

/** The `{ input, options, hypotheses }` of each call in a group that reference/record.py made. */
export function recordedCalls(name, group) {
  const lines = readFileSync(new URL(`reference/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line)).filter((call) => call.group === group);
}

/** What a pipeline takes for a recorded call's `input`. */
export const pipelineInput = (name, input) =>
  TASKS[name] === 'automatic-speech-recognition' ? readClip(input) : input;
