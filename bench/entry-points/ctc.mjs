// Each option of CtcDecoder, on frames that spell a text with some doubt about every fifth letter.
import { duration, race } from '../measure.mjs';
import { seededRandom } from '../random.mjs';
import { randomWords } from '../text-inputs.mjs';

const LETTERS = ['', ' ', ...'abcdefghijklmnopqrstuvwxyz'];
const FRAMES_A_PUSH = 10;

function framesOf(text, width) {
  const random = seededRandom(1);
  const data = new Float32Array(2 * text.length * width).map(() => (0.001 * random()) / width);
  for (const [at, character] of [...text].entries()) {
    const doubt = random() < 0.2 ? 0.5 * random() : 0;
    data[2 * at * width + LETTERS.indexOf(character)] += 0.99 - doubt;
    data[2 * at * width + 2 + Math.floor(26 * random())] += doubt;
    data[(2 * at + 1) * width] += 0.99;
  }
  return data;
}

function contendersFor(kit, frames, width) {
  const words = randomWords(2000, 1);
  const text = `${words.join(' ').slice(0, frames / 2 - 1)}s`;
  const scores = framesOf(text, width);
  const labels = Array.from({ length: width }, (_, i) => LETTERS[i] ?? String.fromCodePoint(0x4e00 + i));
  const decoderWith = (options) => new kit.CtcDecoder({ labels, blank: 0, ...options });
  const plain = decoderWith({});
  const decoders = {
    Plain: plain,
    languageModel: decoderWith({ languageModel: kit.NgramModel.fromText(words.join(' ')) }),
    'Bonuses without a model': decoderWith({ wordBonus: 1, characterBonus: 1 }),
    '1,000 hotwords': decoderWith({ hotwords: randomWords(1000, 2) }),
    grammar: decoderWith({ grammar: /[a-z]{1,13}( [a-z]{1,13})*/ }),
  };
  const contenders = {};
  for (const [name, decoder] of Object.entries(decoders)) {
    contenders[`${name}: decode`] = () => decoder.decode(scores);
    contenders[`${name}: stream`] = () => {
      const stream = decoder.stream();
      const size = FRAMES_A_PUSH * width;
      for (let start = 0; start < scores.length; start += size) stream.push(scores.subarray(start, start + size));
      return stream.finish();
    };
  }
  const backwards = decoderWith({ direction: 'rtl' });
  const written = `${text.replaceAll(' ', ', ').toUpperCase()}!`;
  return {
    ...contenders,
    "direction: 'rtl'": () => backwards.decode(scores),
    'align, with capitals and punctuation': () => plain.align(scores, written),
  };
}

export async function timeCtcOptions(kit) {
  const table = {};
  for (const [frames, width] of [
    [20, 28],
    [10_000, 28],
    [200, 6625],
  ]) {
    const times = await race(contendersFor(kit, frames, width), { rounds: 3, slice: 10 });
    for (const [name, time] of Object.entries(times)) {
      table[name] ??= { Call: name };
      table[name][`${frames} × ${width}`] = duration(time);
    }
  }
  return Object.values(table);
}
