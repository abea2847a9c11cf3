import { CtcDecoder } from 'beamkit';
import { contender, printRace } from './compare.mjs';

/** Names spliced from the samples' own words, so that partial matches start all the time. A third have two words. */
function inventNames(samples, count) {
  const words = [...new Set(samples.flatMap(({ text }) => text.match(/[a-z]{6,}/gi) ?? []))];
  const pairs = words.flatMap((_, shift) => words.map((word, at) => [word, words[(at + shift + 1) % words.length]]));
  const spliced = new Set(pairs.map(([head, tail]) => head.slice(0, 4) + tail.slice(2)));
  for (const word of words) spliced.delete(word);
  const names = [...spliced].slice(0, count);
  return names.map((name, at) => (at % 3 ? name : `${words[at % words.length]} ${name}`));
}

export async function compareHotwords(title, { options, samples, languageModel }) {
  const hotwords = inventNames(samples, 10_000);
  const plain = new CtcDecoder({ ...options, languageModel });
  const biased = new CtcDecoder({ ...options, languageModel, hotwords });
  await printRace(title, samples, {
    'no hotwords': [contender(plain, samples), {}],
    [`${hotwords.length.toLocaleString('en')} hotwords`]: [contender(biased, samples), {}],
  });
  plain.dispose();
  biased.dispose();
}
