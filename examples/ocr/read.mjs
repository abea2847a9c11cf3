// From an image of one line to its text, with a PaddleOCR recogniser.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { CtcDecoder, NgramModel, parseLabels } from 'beamkit';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import sharp from 'sharp';

const USAGE =
  'Usage: node read.mjs <model.onnx> <dictionary.txt> <image> [--text file] [--hotword text] [--pattern regex]';
const HEIGHT = 48;

/** What the recogniser sees: planes of blue, green and red, 48 pixels high, from -1 to 1. */
async function readImage(file) {
  const image = sharp(file).autoOrient().flatten({ background: 'white' }).resize({ height: HEIGHT });
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const area = HEIGHT * info.width;
  const planes = new Float32Array(3 * area).map(
    (_, at) => data[3 * (at % area) + 2 - Math.floor(at / area)] / 127.5 - 1,
  );
  return new Tensor(planes, [1, 3, HEIGHT, info.width]);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { text: { type: 'string' }, hotword: { type: 'string', multiple: true }, pattern: { type: 'string' } },
});
if (positionals.length !== 3) {
  console.error(USAGE);
  process.exit(1);
}
const [model, dictionary, file] = positionals;

// The dictionary lists neither the blank, which is the first column, nor the space, which is the last.
const characters = parseLabels(readFileSync(dictionary, 'utf8'));
const decoder = new CtcDecoder({
  labels: ['', ...characters, ' '],
  blank: 0,
  input: 'probs',
  languageModel: values.text && NgramModel.fromText(readFileSync(values.text, 'utf8')),
  hotwords: values.hotword,
  grammar: values.pattern && new RegExp(values.pattern, 'u'),
});

const image = await readImage(file);
const session = await InferenceSession.create(readFileSync(model));
const [scores] = Object.values(await session.run({ [session.inputNames[0]]: image }));
console.log(decoder.decode(scores)[0].text);
