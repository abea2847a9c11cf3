// Runs the speech and OCR examples as a user would, on real models.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { paddleOcrFolder, wav2vec2Folder } from '../../bench/data/recognisers.mjs';
import { realUtterances } from '../../bench/data/recordings.mjs';
import { install } from '../../scripts/install.mjs';
import { root } from '../../scripts/run.mjs';

install('examples/speech');
install('examples/ocr');
const { WaveFile } = createRequire(join(root, 'examples/speech/'))('wavefile');
const sharp = createRequire(join(root, 'examples/ocr/'))('sharp');
const [wav2vec2, paddle] = [await wav2vec2Folder(), await paddleOcrFolder()];

const scratch = mkdtempSync(join(tmpdir(), 'beamkit-examples-'));
after(() => rmSync(scratch, { recursive: true }));

function save(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

const example = (script, args) =>
  execFileSync(process.execPath, [join(root, 'examples', script), ...args])
    .toString()
    .trimEnd();

function transcribe(...args) {
  const [text, ...rows] = example('speech/transcribe.mjs', [wav2vec2, ...args]).split('\n');
  const words = rows.map((row) => row.split('\t')).map(([start, end, , word]) => ({ word, start: +start, end: +end }));
  return { text, words };
}

const read = (...args) =>
  example('ocr/read.mjs', [join(paddle, 'ch_PP-OCRv4_rec_infer.onnx'), join(paddle, 'ppocr_keys_v1.txt'), ...args]);

const recording = realUtterances().find(({ text }) => text.startsWith('HE WAS NOT'));
const samples = new WaveFile(readFileSync(recording.wav)).getSamples(false, Int16Array);

test('a recording gives its words, in order and within its length', () => {
  const { text, words } = transcribe(recording.wav);
  assert.equal(text, recording.text);
  assert.equal(words.map(({ word }) => word).join(' '), text);
  const times = [0, ...words.flatMap(({ start, end }) => [start, end]), samples.length / 16_000];
  assert.deepEqual(
    times,
    times.toSorted((a, b) => a - b),
  );
});

test('a long stereo recording at 44.1 kHz keeps its words and their times across windows', () => {
  const [copies, period] = [7, 3.1];
  const channel = new Int16Array(copies * period * 16_000);
  for (let copy = 0; copy < copies; copy++) channel.set(samples, Math.round(copy * period * 16_000));
  const wav = new WaveFile();
  wav.fromScratch(2, 16_000, '16', [channel, channel]);
  wav.toSampleRate(44_100);
  const { text, words } = transcribe(save('long.wav', wav.toBuffer()));
  assert.equal(text, Array(copies).fill(recording.text).join(' '));
  const starts = words.filter(({ word }) => word === 'MAN').map(({ start }) => start);
  for (const [copy, start] of starts.entries())
    assert.ok(Math.abs(start - starts[0] - copy * period) < 0.05, `${starts}`);
});

const LINE = join(root, 'examples/ocr/line.png');
const TRUTH = 'entirely by the sea. I do think he had better leave';

test('a blurred line is misread alone, and read right with a language model', () => {
  assert.notEqual(read(LINE), TRUTH);
  const text = save('sentences.txt', 'they lived entirely by the sea.\nI do think so\nhe had better leave us\n');
  assert.equal(read(LINE, '--text', text), TRUTH);
});

test('coloured text on a transparent ground is read', async () => {
  const text = { text: '<span foreground="navy">Kellynch Hall 1814</span>', dpi: 300, rgba: true };
  const image = await sharp({ text })
    .extend({ top: 8, bottom: 8, left: 8, right: 8, background: '#0000' })
    .png()
    .toBuffer();
  assert.equal(read(save('clear.png', image)), 'Kellynch Hall 1814');
});
