// From a WAV file to timed words, with wav2vec2.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CtcDecoder, labelOptions, NgramModel } from 'beamkit';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import wavefile from 'wavefile';

const USAGE = 'Usage: node transcribe.mjs <model folder> <file.wav> [--text sentences.txt] [--hotword phrase]...';
const SAMPLE_RATE = 16_000;
const FRAME = 320; // samples
// The model's memory grows with the square of its input, so it hears a window at a time, with context on each side.
const WINDOW = 1000 * FRAME;
const CONTEXT = 100 * FRAME;

/** What wav2vec2 hears: one channel at 16 kHz, with a mean of 0 and a variance of 1. */
function readSound(file) {
  const wav = new wavefile.WaveFile(readFileSync(file));
  wav.toBitDepth('32f');
  if (wav.fmt.sampleRate !== SAMPLE_RATE) wav.toSampleRate(SAMPLE_RATE);
  const channels = [wav.getSamples(false, Float32Array)].flat();
  const samples = channels[0].map((_, at) => channels.reduce((sum, channel) => sum + channel[at], 0));
  const mean = samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
  const variance = samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / samples.length;
  return samples.map((sample) => (sample - mean) / Math.sqrt(variance + 1e-7));
}

/** The logits of each window, without those of its context. */
async function* listen(session, sound) {
  for (let start = 0; start + 2 * FRAME <= sound.length; start += WINDOW) {
    const before = Math.min(start, CONTEXT);
    const heard = sound.subarray(start - before, start + WINDOW + CONTEXT);
    const { logits } = await session.run({ input_values: new Tensor(heard, [1, heard.length]) });
    const vocabSize = logits.dims[2];
    yield logits.data.subarray((before / FRAME) * vocabSize, ((before + WINDOW) / FRAME) * vocabSize);
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { text: { type: 'string' }, hotword: { type: 'string', multiple: true } },
});
if (positionals.length !== 2) {
  console.error(USAGE);
  process.exit(1);
}
const [folder, file] = positionals;

const vocab = JSON.parse(readFileSync(join(folder, 'vocab.json'), 'utf8'));
const decoder = new CtcDecoder({
  ...labelOptions(vocab),
  input: 'logits',
  languageModel: values.text && NgramModel.fromText(readFileSync(values.text, 'utf8')),
  hotwords: values.hotword,
});

const sound = readSound(file);
const session = await InferenceSession.create(readFileSync(join(folder, 'model.onnx')));
const stream = decoder.stream();
for await (const logits of listen(session, sound)) stream.push(logits);
const [{ text, words }] = stream.finish();

const seconds = (frame) => ((frame * FRAME) / SAMPLE_RATE).toFixed(2);
console.log(text);
for (const word of words) {
  console.log([seconds(word.start), seconds(word.end), word.confidence.toFixed(2), word.text].join('\t'));
}
