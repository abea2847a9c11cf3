import assert from 'node:assert/strict';
import test from 'node:test';
import { generateBatch, generateSync, Vocabulary } from 'beamkit';
import fc from 'fast-check';
import { toyLogits } from '../data/generation/toy-model.mjs';
import { check, fails, near, range, referenceLogSoftmax } from './helpers.mjs';

const PIECES = [null, 'a', 'b', 'ab', ' ', ' a', 'b ', 'A', '.b', null, '天'];
const vocabulary = new Vocabulary(PIECES);
const printed = (tokens) => tokens.map((token) => PIECES[token] ?? '').join('');
const modelOf =
  (seed, vocabSize = PIECES.length) =>
  (prefix) =>
    toyLogits({ seed, vocabSize, eosTokens: [], eosSlope: 0 }, prefix).map((logit) =>
      Math.fround(logit + Math.sin(1e4 * logit)),
    );
const scorerOf = (model) => (beams) => beams.sequences.map(model);

function whole(phrase, flags) {
  const [before, after] = [phrase.at(0), phrase.at(-1)].map((edge) => /[abAB]/.test(edge));
  return new RegExp(`${before ? '(?<![abAB])' : ''}${phrase}${after ? '(?![abAB])' : ''}`, flags);
}
const holds = (text, phrase) =>
  [phrase, phrase[0].toUpperCase() + phrase.slice(1)].some((form) => whole(form).test(text));

/** docs/words.md the slow way: every output, with regular expressions for the rules. Best first. */
function bruteForce(model, { maxTokens, bannedPhrases = [], required = [], hotwords = [], stop = [], minTokens = 0 }) {
  const isBanned = (text) => bannedPhrases.some((phrase) => whole(phrase.replaceAll(' ', ' +'), 'i').test(text));
  const outputs = [];
  const extend = (tokens, sum) => {
    const all = printed(tokens);
    const cut = Math.min(...stop.map((string) => all.indexOf(string)).filter((at) => at >= 0));
    const text = all.slice(0, cut);
    const endsEarly = tokens.at(-1) === 0 || cut < Infinity;
    if (isBanned(text) || (endsEarly && tokens.length <= minTokens)) return;
    if (!endsEarly && tokens.length < maxTokens) {
      for (const [token, value] of referenceLogSoftmax(model(tokens)).entries())
        extend([...tokens, token], sum + value);
    } else if (required.every((phrase) => holds(text, phrase))) {
      outputs.push({
        text,
        score: hotwords.reduce((score, word) => score + holds(text, word.text) * word.weight, sum),
      });
    }
  };
  extend([], 0);
  const seen = new Set();
  return outputs.sort((a, b) => b.score - a.score).filter(({ text }) => !seen.has(text) && seen.add(text));
}

const phrase = fc.constantFrom('a', 'b', 'ab', 'Ab', 'ba', 'bab', 'a b', 'b a', '天', 'a天');
const phrases = (maxLength) => fc.uniqueArray(phrase, { maxLength });
const hotwords = phrases(3).chain((texts) =>
  fc.tuple(...texts.map((text) => fc.constantFrom(-2.5, 1.25, 7).map((weight) => ({ text, weight })))),
);

test('any mix of text rules equals brute force in a wide search', () => {
  const shape = {
    bannedPhrases: fc.uniqueArray(fc.constantFrom('a', 'ab', 'bb', 'B a'), { maxLength: 2 }),
    required: phrases(2),
    hotwords,
    stop: fc.uniqueArray(fc.constantFrom('.', 'b a', 'bb', 'a.b', 'aab'), { maxLength: 2 }),
    minTokens: fc.nat(2),
  };
  check(
    [fc.nat(), fc.record(shape, { requiredKeys: [] })],
    (seed, rules) => {
      const options = { maxTokens: 3, ...rules };
      const expected = bruteForce(modelOf(seed), options);
      const wide = { input: 'logits', eos: 0, beamWidth: 1400, lengthPenalty: 0, vocabulary };
      const search = () => generateSync(scorerOf(modelOf(seed)), { ...wide, ...options });
      if (expected.length === 0)
        return assert.throws(search, { message: /no possible sequence|holds one of bannedPhrases/ });
      const results = search();
      assert.deepEqual(new Set(results.map(({ text }) => text)), new Set(expected.map(({ text }) => text)));
      const scoreOf = new Map(expected.map(({ text, score }) => [text, score]));
      for (const [i, { text, score }] of results.entries()) {
        near(score, scoreOf.get(text));
        near(score, expected[i].score);
      }
    },
    120,
  );
});

test('a narrow search finds every token that a hotword raises', () => {
  // Many likelier tokens hide the hotwords' own.
  const pieces = [...PIECES, ...range(600).map((i) => ` w${i}`)];
  const large = new Vocabulary(pieces);
  check(
    [fc.nat(), hotwords, fc.constantFrom(1, 3)],
    (seed, words, beamWidth) => {
      const scorer = scorerOf(modelOf(seed, pieces.length));
      const options = { input: 'logits', maxTokens: 4, beamWidth, vocabulary: large, hotwords: words };
      // A bias of next to nothing on every token makes the search look at them all.
      const bias = pieces.map((_, token) => [[token], 1e-30]);
      assert.deepEqual(generateSync(scorer, options), generateSync(scorer, { ...options, bias }));
    },
    40,
  );
});

test('any beam meets required words that fit, through split characters and beside token phrases', () => {
  const pieces = [null, ...range(256).map((byte) => Uint8Array.of(byte)), 'um', ' Klin'];
  const bytes = new Vocabulary(pieces);
  const words = fc.uniqueArray(fc.constantFrom('Klinik', 'été', '天气', 'C++', 'New York'), { minLength: 1 });
  check(
    [fc.nat(), words, fc.integer({ min: 1, max: 5 })],
    (seed, required, beamWidth) => {
      const maxTokens = Buffer.byteLength(` ${required.join(' ')}`) + 2;
      const options = {
        input: 'logits',
        eos: 0,
        beamWidth,
        maxTokens,
        vocabulary: bytes,
        required: [...required, [33, 33]],
      };
      for (const { text } of generateSync(scorerOf(modelOf(seed, pieces.length)), options)) {
        for (const word of required) assert.ok(text.toLowerCase().includes(word.toLowerCase()), `${word} in ${text}`);
        assert.ok(text.includes('  '));
        if (required.includes('Klinik')) assert.match(text, /(?<![a-zA-Z0-9])Klinik(?![a-zA-Z0-9])/);
      }
    },
    60,
  );
});

/** A model whose probabilities depend on the last piece alone. '$' is the end token. */
function chain(pieces, table) {
  const row = (last) => pieces.map((piece) => table[last]?.[piece ?? '$'] ?? 1e-5);
  const scorer = (beams) => beams.sequences.map((tokens) => row(pieces[tokens.at(-1)] ?? ''));
  return (options) => generateSync(scorer, { eos: 0, maxTokens: 30, vocabulary: new Vocabulary(pieces), ...options });
}

test('a required word is not paid for with cheap padding, as words or as tokens', () => {
  const pieces = [null, ' the', ' hospital', ' clinic', '.', ' pad', ' x', ' y', ' z'];
  const search = chain(pieces, {
    '': { ' the': 0.9 },
    ' the': { ' hospital': 0.9, ' clinic': 0.001 },
    ' hospital': { '.': 0.9 },
    ' clinic': { '.': 0.9 },
    '.': { $: 0.9, ' pad': 0.05 },
    ' pad': { ' pad': 0.99, ' clinic': 0.005 },
  });
  for (const required of [['clinic'], [[3]]]) assert.equal(search({ required })[0].text, ' the clinic.');
});

test('a hotword pays once, so it does not make a loop', () => {
  const search = chain([null, ' Ngu', 'yen'], {
    '': { ' Ngu': 0.01, $: 0.9 },
    ' Ngu': { yen: 0.5 },
    yen: { ' Ngu': 0.3, $: 0.6 },
  });
  assert.equal(search({ hotwords: ['Nguyen'], lengthPenalty: 0 })[0].text, ' Nguyen');
});

test('lists as they come from a file work like clean ones', () => {
  const search = chain([null, ' café', ' tea'], {
    '': { ' café': 0.6, ' tea': 0.4 },
    ' café': { $: 1 },
    ' tea': { $: 1 },
  });
  assert.equal(search({ bannedPhrases: '\ufeffCAFE\u0301\r\n\r\n'.split('\n') })[0].text, ' tea');
  for (const name of ['hotwords', 'required']) assert.equal(search({ [name]: [' tea\r', ''] })[0].text, ' tea');
});

test('the rules see the output alone, in each item of a batch', async () => {
  const options = {
    input: 'logits',
    eos: 0,
    maxTokens: 6,
    vocabulary,
    hotwords: ['ab'],
    bannedPhrases: ['b'],
    stop: ['.'],
  };
  const prompts = [[1], [8, 2], []];
  const batch = await generateBatch(scorerOf(modelOf(4)), prompts, options);
  for (const [item, prompt] of prompts.entries()) {
    const alone = generateSync(scorerOf(modelOf(4)), { ...options, prompt });
    assert.deepEqual(
      batch[item].map(({ text, score }) => [text, score]),
      alone.map(({ text, score }) => [text, score]),
    );
  }
});

test('bans hold under sampling, with and without a cut', () => {
  for (const sampling of [{}, { topK: 3 }, { topP: 0.9 }, { minP: 0.1 }]) {
    for (const seed of range(30)) {
      const options = {
        input: 'logits',
        maxTokens: 8,
        vocabulary,
        bannedPhrases: ['a'],
        sampling: { ...sampling, seed },
      };
      for (const { text } of generateSync(scorerOf(modelOf(1)), options)) assert.doesNotMatch(text, whole('a', 'i'));
    }
  }
});

test('mistakes in text options are named', () => {
  const search = (options) => () => generateSync(scorerOf(modelOf(1)), { input: 'logits', eos: 0, ...options });
  for (const name of ['required', 'bannedPhrases', 'hotwords', 'stop']) {
    fails(search({ [name]: ['a'] }), 'invalid-option', new RegExp(`${name} needs the vocabulary`));
    fails(search({ vocabulary, [name]: 'a' }), 'invalid-option', new RegExp(name));
  }
  fails(search({ vocabulary, required: ['zebra'] }), 'invalid-option', /zebra/);
  fails(search({ vocabulary, required: ['a b'], bannedPhrases: ['B'] }), 'invalid-option', /a b.*bannedPhrases/);
  fails(search({ vocabulary, stop: ['a', ''] }), 'invalid-option', /stop\[1\]/);
  fails(search({ vocabulary, hotwords: [{ text: 'a', wieght: 1 }] }), 'invalid-option', /wieght/);
  fails(search({ vocabulary, grammar: /a/, stop: ['b'] }), 'invalid-option', /grammar and stop/);
  fails(search({ vocabulary, grammar: /a/, eos: undefined }), 'invalid-option', /eos/);
  fails(search({ vocabulary, required: ['a'.repeat(20_000)] }), 'limit', /required/);
});
