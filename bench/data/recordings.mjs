// Runs the recognisers on the test texts, once, and keeps their output in the cache folder.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { pythonEnvironment } from '../../scripts/python.mjs';
import { root } from '../../scripts/run.mjs';
import { cachedFolder } from './cached.mjs';
import { paddleOcrFolder } from './recognisers.mjs';
import { asTranscript, linesToRead, sentencesToSay } from './texts.mjs';

const SAMPLES = 100;
const PARTS = ['tuning', 'held-out'];
const POCKETSPHINX_DATA = process.env.BEAMKIT_SPEECH_DATA ?? '/usr/share/pocketsphinx/test/data';

function record(script, job, folder) {
  const python = pythonEnvironment('bench-data');
  const options = { input: JSON.stringify(job), maxBuffer: 2 ** 28, stdio: ['pipe', 'pipe', 'inherit'] };
  const records = execFileSync(python, [join(root, 'bench/data', script)], options);
  writeFileSync(join(folder, 'lines.jsonl.gz'), gzipSync(records));
}

/** Ten recordings of people, from Debian's pocketsphinx-testdata. */
export const realUtterances = () =>
  ['librivox/transcription', 'cards/cards.transcription'].flatMap((file) => {
    const path = join(POCKETSPHINX_DATA, file);
    const entries = readFileSync(path, 'utf8').matchAll(/<s>(.*)<\/s> \((.*)\)/g);
    return Array.from(entries, ([, text, id]) => ({ text: asTranscript(text), wav: join(path, '..', `${id}.wav`) }));
  });

/** A folder in the format of tests/data/ocr. */
export const ocrFolder = (part) =>
  cachedFolder(`ctc/ocr-${part}`, async (folder) => {
    const lines = linesToRead(part, SAMPLES);
    record('ocr.py', { model: await paddleOcrFolder(), seed: PARTS.indexOf(part), lines }, folder);
    copyFileSync(join(root, 'tests/data/ocr/meta.json'), join(folder, 'meta.json'));
  });

/** Each utterance has its `text`, whether it is `real`, and rows of logits for it `clean` and `noisy`. */
export async function speechRecords(part) {
  const folder = await cachedFolder(`ctc/speech-${part}`, async (folder) => {
    const seed = PARTS.indexOf(part);
    const real = realUtterances().filter((_, index) => index % PARTS.length === seed);
    const synthesised = sentencesToSay(part, SAMPLES - real.length).map((say) => ({ text: asTranscript(say), say }));
    const model = await checkpointFolder('wav2vec2');
    record('speech.py', { model, seed, utterances: [...real, ...synthesised] }, folder);
    copyFileSync(join(model, 'vocab.json'), join(folder, 'vocab.json'));
  });
  const records = gunzipSync(readFileSync(join(folder, 'lines.jsonl.gz')))
    .toString()
    .trimEnd()
    .split('\n');
  const vocabulary = JSON.parse(readFileSync(join(folder, 'vocab.json'), 'utf8'));
  return { vocabulary, utterances: records.map((line) => JSON.parse(line)) };
}
