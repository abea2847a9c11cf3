// The options that cost the most, each against a plain step on 4 × 50,000 peaked logits.
import { beamSearch, generateSync, Vocabulary } from 'beamkit';
import { copier, likelyLogits, randomProbs, replaying } from './inputs.mjs';
import { duration, printTable, race, ratio } from './measure.mjs';
import { seededRandom } from './random.mjs';
import { randomPieces, randomWords, tokenizerJsonOf } from './text-inputs.mjs';

const vocabSize = 50_000;
const STEPS = 100;
const random = seededRandom(1);
const tokens = (length) => Array.from({ length }, () => Math.floor(random() * vocabSize));
const rows = replaying(
  Array.from({ length: 16 }, (_, seed) => likelyLogits(4, vocabSize, seed)),
  vocabSize,
);

const rules = {
  prompt: tokens(500),
  repetitionPenalty: 1.3,
  noRepeatNgramSize: 3,
  bannedPhrases: Array.from({ length: 1000 }, (_, i) => tokens(1 + (i % 4))),
};
const mostTokens = Int32Array.from({ length: vocabSize }, (_, token) => token).filter(() => random() < 0.9);
const vocabulary = new Vocabulary(randomPieces(vocabSize));
const hotwords = randomWords(1000, 2);
const bannedPhrases = randomWords(1000, 3);
const stop = ['\n\n', 'User:', '</answer>', 'the end'];

const OPTIONS = {
  Plain: {},
  'Sampling, `topK: 50`': { sampling: { seed: 1, topK: 50 } },
  'Sampling, `topP: 0.9`': { sampling: { seed: 1, topP: 0.9 } },
  'Sampling, `minP: 0.05`': { sampling: { seed: 1, minP: 0.05 } },
  'Sampling from everything': { sampling: { seed: 1 } },
  '`renormalize` with 100 banned tokens': { bannedTokens: tokens(100), renormalize: true },
  '`renormalize` with the repetition rules and 1,000 banned phrases': { ...rules, renormalize: true },
  '`allowed` returns 90% of the vocabulary as an Int32Array': { allowed: () => mostTokens },
  'A `vocabulary` alone': { vocabulary },
  '1,000 hotwords': { vocabulary, hotwords },
  '1,000 banned strings': { vocabulary, bannedPhrases },
  '1,000 hotwords, 1,000 banned strings and 4 stop strings': { vocabulary, hotwords, bannedPhrases, stop },
};

// A stop string could end a search early, so the steps are counted.
const stepCounts = {};
const searches = Object.entries(OPTIONS).map(([name, given]) => {
  const options = { input: 'logits', vocabSize, maxTokens: STEPS, ...given };
  const scorer = (beams) => {
    stepCounts[name] = beams.step + 1;
    return rows(beams);
  };
  return [name, () => generateSync(scorer, options)];
});
const times = await race(Object.fromEntries(searches));
const stepTime = (name) => times[name] / stepCounts[name];
printTable(
  `Options: 4 × 50,000 logits, ${STEPS} steps`,
  Object.keys(OPTIONS).map((name) => ({
    Options: name,
    'A step': duration(stepTime(name)),
    'Cost in plain steps': ratio(stepTime(name) / stepTime('Plain')),
  })),
);

const matrices = [];
for (const [name, data] of Object.entries({
  'nearly flat': randomProbs(300, 6625, 1),
  skewed: randomProbs(300, 6625),
  'peaked, as from OCR': randomProbs(300, 6625, 5000),
})) {
  const { search, copy } = await race({
    search: () => beamSearch(data, { vocabSize: 6625 }),
    copy: copier(data, 6625),
  });
  matrices.push({ Rows: name, Time: duration(search), 'Cost in copies': ratio(search / copy) });
}
printTable('beamSearch on 300 × 6,625 probabilities', matrices);

const pieces = randomPieces(150_000);
const parsed = tokenizerJsonOf(pieces);
const loads = await race(
  {
    'A 150,000-token `Vocabulary` from parsed tokenizer.json': () => Vocabulary.fromTokenizerJson(parsed).dispose(),
    'The same from strings': () => new Vocabulary(pieces).dispose(),
  },
  { rounds: 5 },
);
printTable(
  'Loading a vocabulary',
  Object.entries(loads).map(([Work, time]) => ({ Work, Time: duration(time) })),
);
