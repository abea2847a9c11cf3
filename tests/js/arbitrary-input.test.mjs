// Whatever goes in, the result is valid or a BeamkitError.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as kit from 'beamkit';
import fc from 'fast-check';
import {
  amount,
  checkCalls,
  count,
  extreme,
  flat,
  hotwords,
  input,
  junk,
  mostly,
  optionsOf,
  phrases,
  resultOrRefusal,
  row,
  scores,
  share,
  text,
  tokens,
  validHypotheses,
  WIDTH,
} from './arbitrary.mjs';
import { check, range } from './helpers.mjs';

test('matrix searches and helpers', () => {
  const chain = {
    input,
    transitions: fc.array(row, { minLength: WIDTH, maxLength: WIDTH }),
    startScores: row,
    endScores: row,
  };
  checkCalls(
    [scores, optionsOf(chain), optionsOf({ beamWidth: count, nBest: count })],
    (survives, given, options, widths) => {
      survives('greedySearch', () => [kit.greedySearch(given, options)], validHypotheses);
      survives('beamSearch', () => kit.beamSearch(given, { ...options, ...widths }), validHypotheses);
      survives('exactSearch', () => kit.exactSearch(given, { ...options, nBest: 3 }), validHypotheses);
      survives(
        'logSoftmax',
        () => kit.logSoftmax(given),
        (result) => assert.ok(result.every((logProb) => logProb <= 0)),
      );
    },
    1500,
  );
});

test('nonsense in place of every argument', () => {
  check([junk, junk, junk], (a, b, c) => {
    resultOrRefusal(() => kit.splitBatch({ data: new Float32Array(4), dims: [2, 1, 2] }, a));
    for (const call of [
      kit.splitBatch,
      kit.gatherRows,
      kit.logSoftmax,
      kit.fromGenerationConfig,
      kit.generateSync,
      kit.labelOptions,
      kit.parseLabels,
    ]) {
      resultOrRefusal(() => call(a, b, c));
    }
    for (const Class of [kit.AllowedSequences, kit.BeamStepper, kit.CtcDecoder])
      resultOrRefusal(() => new Class(a, b))?.dispose();
    for (const key of [
      'num_beams',
      'max_length',
      'bad_words_ids',
      'force_words_ids',
      'sequence_bias',
      'forced_eos_token_id',
    ]) {
      resultOrRefusal(() => kit.fromGenerationConfig({ [key]: a, do_sample: b }));
    }
  });
});

test('generation', () => {
  const search = optionsOf({
    input,
    prompt: tokens,
    eos: tokens,
    beamWidth: count,
    lengthPenalty: fc.constantFrom(-32, 0, 32),
    patience: count,
    renormalize: fc.boolean(),
  });
  const control = fc.oneof(
    optionsOf({
      repetitionPenalty: amount,
      noRepeatNgramSize: count,
      bias: fc.array(fc.tuple(tokens, extreme), { maxLength: 1 }),
    }),
    optionsOf({
      bannedPhrases: phrases,
      bannedTokens: tokens,
      minTokens: count,
      forcedPrefix: tokens,
      forcedEos: count,
    }),
    optionsOf({ required: phrases, beamThreshold: amount }),
    optionsOf({ loopGuard: fc.boolean(), timestamps: optionsOf({ first: fc.nat(WIDTH), maxInitialIndex: count }) }),
    optionsOf({
      allowed: fc.oneof(
        phrases,
        mostly(tokens).map((next) => () => next),
      ),
    }),
    optionsOf({ diversity: fc.record({ groups: fc.constantFrom(1, 2), penalty: amount }) }),
    optionsOf({
      sampling: optionsOf({ seed: fc.integer(), temperature: amount, topK: count, topP: share, minP: share }),
    }),
  );
  const anyRows = fc.array(
    fc.oneof(
      { weight: 4, arbitrary: row },
      flat.map((list) => list.slice(0, WIDTH)),
    ),
    { minLength: 1, maxLength: 2 },
  );
  checkCalls(
    [anyRows, search, control, control],
    (survives, pool, ...parts) => {
      const scorer = ({ step, count }) => range(count).map((i) => pool[(step + i) % pool.length]);
      survives(
        'generateSync',
        () => kit.generateSync(scorer, Object.assign({}, ...parts, { maxTokens: 5 })),
        validHypotheses,
      );
    },
    3000,
  );
});

test('a stepper, called in any order', () => {
  const draft = optionsOf({ maxTokens: count }).map((draft) => ({ beamWidth: 1, draft }));
  const action = fc.oneof(
    { weight: 4, arbitrary: fc.constant(['step', undefined]) },
    fc.tuple(
      fc.constantFrom('edit', 'stop'),
      fc.option(mostly(fc.array(fc.nat(2), { maxLength: 2 })), { nil: undefined }),
    ),
  );
  checkCalls(
    [fc.oneof(draft, optionsOf({ beamWidth: count, bannedTokens: tokens })), row, fc.array(action, { maxLength: 8 })],
    (survives, options, given, actions) => {
      const stepper = survives(
        'BeamStepper',
        () => new kit.BeamStepper([[1, 1, 2, 1]], { ...options, input: 'logits' }),
      );
      if (!stepper) return;
      for (const [name, rows] of actions) {
        const scores = range(stepper.beams.count + stepper.beams.draft.length).map(() => given);
        survives(
          name,
          () => {
            if (name === 'stop') stepper.stop(rows);
            else stepper.step(scores, { edited: name === 'edit' ? stepper.applyRules(scores) : undefined });
            return stepper.results()[0];
          },
          (results) => results.length > 0 && validHypotheses(results),
        );
      }
      stepper.dispose();
    },
    1000,
  );
});

test('label files', () => {
  const part = fc.constantFrom(
    'a',
    'b',
    '<blk>',
    '|',
    ' ',
    '\t',
    '0',
    '1',
    '\n',
    '\n',
    '\r\n',
    '\ufeff',
    '[',
    '{',
    '"',
    '#0',
  );
  checkCalls([fc.string({ unit: part, maxLength: 12 })], (survives, file) => {
    const labels = survives('parseLabels', () => kit.parseLabels(file));
    const options = labels && survives('labelOptions', () => kit.labelOptions(['', ...labels]));
    if (options) survives('CtcDecoder', () => new kit.CtcDecoder(options))?.dispose();
  });
});

test('CTC decoding', () => {
  const model = kit.NgramModel.fromText('a b ab\n中 a');
  const odd = fc.array(
    fc.oneof(
      text,
      fc.constantFrom('▁a', '##b', '<0xE4>', '<0x20>', '|', '▁', 'Ġa', 'b</w>', '<space>', '[UNK]', 'א\r'),
    ),
    {
      minLength: WIDTH,
      maxLength: WIDTH,
    },
  );
  const labels = fc.oneof(fc.constant(['', 'a', 'b', ' ']), odd);
  const setup = optionsOf({
    pieces: fc.constantFrom('sentencepiece', 'wordpiece', 'bytelevel', 'wordend', null, undefined, undefined),
    direction: fc.constantFrom('ltr', 'ltr', 'rtl'),
    wordDelimiter: fc.constantFrom(null, ' ', undefined),
    silentLabels: fc.array(text),
    languageModel: fc.constant(model),
    lmUnit: fc.constantFrom('word', 'label'),
    lexicon: fc.array(text, { minLength: 1 }),
  });
  const call = optionsOf({
    input,
    beamWidth: count,
    beamThreshold: amount,
    tokenThreshold: amount,
    hotwords,
    wordBonus: fc.constantFrom(-2, 0, 3),
    hotwordWeight: amount,
    commitDelay: fc.nat(2),
    lmWeight: amount,
    characterBonus: amount,
  });
  checkCalls(
    [labels, fc.constantFrom(0, 0, 0, 0, 1, WIDTH - 1), setup, call, scores, mostly(text)],
    (survives, labels, blank, settings, options, given, truth) => {
      const decoder = survives('CtcDecoder', () => new kit.CtcDecoder({ labels, blank, ...settings }));
      if (!decoder) return;
      survives('decoder.canSpell', () => decoder.canSpell(truth));
      survives('decoder.greedy', () => [decoder.greedy(given)], validHypotheses);
      survives('decoder.decode', () => decoder.decode(given, options), validHypotheses);
      survives('decoder.align', () => [decoder.align(given, truth, { input: 'scores' })], validHypotheses);
      survives(
        'decoder.tune',
        () => decoder.tune([{ scores: given, text: truth }], options),
        ({ wordErrorRate }) => assert.ok(wordErrorRate >= 0),
      );
      const stream = survives('decoder.stream', () => decoder.stream(options));
      for (const _ of range(stream ? 3 : 0)) survives('stream.push', () => stream.push(given));
      if (stream) survives('stream.finish', () => stream.finish(), validHypotheses);
      decoder.dispose();
    },
    2000,
  );
});
