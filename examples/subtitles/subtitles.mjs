// From a recording and its transcript to WebVTT subtitles, with wav2vec2.
import { readFileSync } from 'node:fs';
import { AutoModelForCTC, AutoProcessor, AutoTokenizer } from '@huggingface/transformers';
import { CtcDecoder, labelOptions } from 'beamkit';
import wavefile from 'wavefile';
import { toWebVtt } from './cues.mjs';

const SAMPLE_RATE = 16_000;
const FRAME = 320; // samples
// The model's memory grows with the square of its input, so it hears a window at a time, with context on each side.
const WINDOW = 1000 * FRAME;
const CONTEXT = 100 * FRAME;

/** One channel at the model's rate. */
function readSound(file) {
  const wav = new wavefile.WaveFile(readFileSync(file));
  wav.toBitDepth('32f');
  if (wav.fmt.sampleRate !== SAMPLE_RATE) wav.toSampleRate(SAMPLE_RATE);
  const channels = [wav.getSamples(false, Float32Array)].flat();
  return channels[0].map((_, at) => channels.reduce((sum, channel) => sum + channel[at], 0));
}

/** A row of logits for each frame. */
async function listen(name, sound) {
  const processor = await AutoProcessor.from_pretrained(name);
  const model = await AutoModelForCTC.from_pretrained(name, { dtype: 'fp32' });
  const rows = [];
  for (let start = 0; start + 2 * FRAME <= sound.length; start += WINDOW) {
    const before = Math.min(start, CONTEXT);
    const { logits } = await model(await processor(sound.subarray(start - before, start + WINDOW + CONTEXT)));
    rows.push(...logits.tolist()[0].slice(before / FRAME, (before + WINDOW) / FRAME));
  }
  return rows;
}

const [soundFile, textFile, name = 'Xenova/wav2vec2-base-960h'] = process.argv.slice(2);
if (textFile === undefined) {
  console.error('Usage: node subtitles.mjs <file.wav> <transcript.txt> [model name or folder] > subtitles.vtt');
  process.exit(1);
}
// A transcript that is not UTF-8 is an error, not garbled subtitles.
const transcript = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(textFile));

const tokenizer = await AutoTokenizer.from_pretrained(name);
const decoder = new CtcDecoder({ ...labelOptions(tokenizer.get_vocab()), input: 'logits' });
const { words } = decoder.align(await listen(name, readSound(soundFile)), transcript);

const seconds = (frame) => (frame * FRAME) / SAMPLE_RATE;
const timed = words.map(({ written, start, end }) => ({ written, start: seconds(start), end: seconds(end) }));
process.stdout.write(toWebVtt(timed));
