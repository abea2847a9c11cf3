// Streams a generated 3-gram into a fresh module, whose heap then shows its peak, and prints what that took as JSON.
//   node bench/ngram/stream.mjs <n-grams, a multiple of 50> sorted|shuffled
import { memoryUsage, NgramModel } from 'beamkit';

const total = Number(process.argv[2]);
const shuffled = process.argv[3] === 'shuffled';
const words = total / 50;
const counts = [words, 20 * words, 29 * words];

/** The `index`-th of `count` siblings, rising with `index` as lmplz's lines do. */
function olderWord(parent, index, count) {
  const gap = Math.floor(words / count);
  return `w${(index * gap + ((parent * 7919) % gap)).toString(36)}`;
}

const unigram = (i) => `w${i.toString(36)}`;
const bigram = (i) => `${olderWord(Math.floor(i / 20), i % 20, 20)} ${unigram(Math.floor(i / 20))}`;
const trigram = (i) => `${olderWord(i >> 1, i & 1, 2)} ${bigram(i >> 1)}`;
const number = (i) => `-${i % 5}.${1e6 + ((i * 104729) % 9e6)}`;

function* chunks() {
  yield `\\data\\\n${counts.map((count, level) => `ngram ${level + 1}=${count}\n`).join('')}`;
  for (const [level, spell] of [unigram, bigram, trigram].entries()) {
    let text = `\\${level + 1}-grams:\n`;
    for (let line = 0; line < counts[level]; line++) {
      // Steps of a prime above the count reach every n-gram once.
      const i = shuffled ? (line * 100_000_007) % counts[level] : line;
      text += `${number(i)}\t${spell(i)}${level < 2 ? `\t${number(i + 1)}` : ''}\n`;
      if (text.length < 2 ** 16) continue;
      yield text;
      text = '';
    }
    yield text;
  }
  yield '\\end\\\n';
}

// The clock runs only while the reader has control.
let milliseconds = 0;
let handedOver;
async function* timed() {
  for (const text of chunks()) {
    const bytes = Buffer.from(text);
    handedOver = performance.now();
    yield bytes;
    milliseconds += performance.now() - handedOver;
  }
  handedOver = performance.now();
}

const model = await NgramModel.fromArpaStream(timed());
milliseconds += performance.now() - handedOver;
const { used, reserved } = memoryUsage();
console.log(JSON.stringify({ milliseconds, used, peak: reserved, saved: model.toBinary().length }));
