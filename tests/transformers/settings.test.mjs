import assert from 'node:assert/strict';
import { test } from 'node:test';
import { InterruptableStoppingCriteria, LogitsProcessorList } from '@huggingface/transformers';
import { memoryUsage } from 'beamkit';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { assertSameHypotheses, load, SENTENCES, uncached } from './support.mjs';

const translator = enableBeamSearch(await load('tiny-bart'));
const writer = enableBeamSearch(await load('tiny-gpt2'));
const EOS = 1;
const unchanged = (_, scores) => scores;
const evenTokens = [4, 6, 8, 10, 12];

/** Settings as transformers and as the core name them. */
const SETTINGS = [
  [{ length_penalty: -1 }, { lengthPenalty: -1 }],
  [
    { early_stopping: true, length_penalty: 3 },
    { earlyStopping: true, lengthPenalty: 3 },
  ],
  [{ num_return_sequences: 2 }, { nBest: 2 }],
  [{ num_beam_groups: 2, diversity_penalty: 2 }, { diversity: { groups: 2, penalty: 2 } }],
  [{ force_words_ids: [[20, 21], [9]] }, { required: [[20, 21], [9]] }],
  [{ repetition_penalty: 2 }, { repetitionPenalty: 2 }],
  [
    { no_repeat_ngram_size: 1, min_new_tokens: 7 },
    { noRepeatNgramSize: 1, minTokens: 7 },
  ],
  [{ bad_words_ids: [[5], [15, 15], [27, 27], [EOS]] }, { bannedPhrases: [[5], [15, 15], [27, 27]] }],
  [
    { suppress_tokens: [15, 27], renormalize_logits: true },
    { bannedTokens: [15, 27], renormalize: true },
  ],
  [{ begin_suppress_tokens: [5, 18, 22] }, { bannedAtStart: [5, 18, 22] }],
  [{ forced_eos_token_id: EOS }, { forcedEos: EOS }],
  [
    { num_beams: 1, repetition_penalty: 3 },
    { beamWidth: 1, repetitionPenalty: 3 },
  ],
  [{ prefix_allowed_tokens_fn: () => evenTokens }, { allowed: () => evenTokens }],
  [
    {
      allowed: [
        [7, 8, EOS],
        [9, EOS],
      ],
    },
    {
      allowed: [
        [7, 8, EOS],
        [9, EOS],
      ],
    },
  ],
];

for (const [settings, options] of SETTINGS) {
  test(`${Object.keys(settings).join(' and ')}: alone, and with a logits processor`, async () => {
    for (const pipe of [translator, writer]) {
      for (const input of SENTENCES.slice(0, 3)) {
        const expected = await uncached(pipe, input, { maxTokens: 8, ...options });
        const call = { max_new_tokens: 8, ...settings };
        assertSameHypotheses(await rankedOutputs(pipe, input, call), expected);
        assertSameHypotheses(await rankedOutputs(pipe, input, { ...call, logits_processor: [unchanged] }), expected);
      }
    }
  });
}

test("the user's processors act on log-probabilities, after the rules, like the same sequence_bias", async () => {
  const favoured = 12;
  const logits_processor = new LogitsProcessorList();
  logits_processor.push((sequences, scores) => {
    for (const row of sequences.keys()) scores[row].data[favoured] += 2.5;
    return scores;
  });
  const call = { max_new_tokens: 8, no_repeat_ngram_size: 2 };
  const sequence_bias = [[[favoured], 2.5]];
  const expected = await uncached(writer, SENTENCES[0], { maxTokens: 8, noRepeatNgramSize: 2, bias: sequence_bias });
  assert.ok(expected[0].tokens.includes(favoured));
  assertSameHypotheses(await rankedOutputs(writer, SENTENCES[0], { ...call, logits_processor }), expected);
  assertSameHypotheses(await rankedOutputs(writer, SENTENCES[0], { ...call, sequence_bias }), expected);
});

test('padding is not a prompt for the repetition rules', async () => {
  // Padded with a word that the model likes, which the rule would ban if it saw the padding.
  const [best] = await uncached(writer, 'a bird', { maxTokens: 6, noRepeatNgramSize: 1 });
  writer.tokenizer.padding_side = 'left';
  const inputs = writer.tokenizer(['a bird', SENTENCES[2]], { padding: true });
  inputs.input_ids.data.fill(BigInt(best.tokens[0]), 0, 5);
  for (const logits_processor of [null, [unchanged]]) {
    const call = { ...inputs, num_beams: 4, max_new_tokens: 6, no_repeat_ngram_size: 1, logits_processor };
    const [row] = (await writer.model.generate(call)).tolist();
    assert.deepEqual(row.slice(7, 7 + best.tokens.length).map(Number), best.tokens);
  }
});

test('lengths count as in Python', async () => {
  const lengthWith = async (settings) =>
    (await writer.model.generate({ ...writer.tokenizer('a bird'), num_beams: 2, suppress_tokens: [EOS], ...settings }))
      .dims[1];
  assert.equal(await lengthWith({}), 22);
  assert.equal(await lengthWith({ max_length: 9 }), 9);
  assert.equal(await lengthWith({ max_length: 9, max_new_tokens: 3 }), 5);
  assert.equal(await lengthWith({ generation_config: { max_length: 6 } }), 6);
});

test('do_sample gives distinct samples that vary from call to call', async () => {
  const sample = async () =>
    (await rankedOutputs(writer, 'a bird', { do_sample: true, temperature: 3, max_new_tokens: 12 })).map(({ tokens }) =>
      String(tokens),
    );
  const first = await sample();
  assert.equal(new Set(first).size, 4);
  assert.notDeepEqual(await sample(), first);
  assert.equal((await writer('a bird', { do_sample: true, num_return_sequences: 3, max_new_tokens: 4 })).length, 3);
});

test('what cannot be honoured is refused by name', async () => {
  const refused = {
    stopping_criteria: new InterruptableStoppingCriteria(),
    past_key_values: {},
    guidance_scale: 3,
    max_time: 5,
    stop_strings: ['cat'],
    output_hidden_states: true,
    encoder_no_repeat_ngram_size: 2,
    exponential_decay_length_penalty: [2, 1.5],
    penalty_alpha: 0.6,
    constraints: [{}],
  };
  for (const [name, value] of Object.entries(refused)) {
    const message = new RegExp(name);
    await assert.rejects(translator('a bird', { num_beams: 2, [name]: value }), { code: 'unsupported', message });
  }
  const both = { num_beams: 2, sequence_bias: [[[5], 1]], logits_processor: [unchanged] };
  await assert.rejects(translator('a bird', both), { code: 'unsupported', message: /sequence_bias/ });

  writer.tokenizer.padding_side = 'right';
  const inputs = writer.tokenizer(SENTENCES, { padding: true });
  await assert.rejects(writer.model.generate({ ...inputs, num_beams: 2 }), { code: 'unsupported', message: /left/ });
});

test('wrong settings are invalid options', async () => {
  const code = 'invalid-option';
  await assert.rejects(translator('a bird', { beamWidth: 4 }), { code, message: /num_beams/ });
  for (const settings of [{ num_beams: 0 }, { num_beams: 2.5 }, { num_beams: 2, num_return_sequences: 3 }]) {
    await assert.rejects(translator('a bird', settings), { code });
  }
});

test('an abort or a failing callback reaches the caller, leaks nothing, and leaves the model usable', async () => {
  const expected = await rankedOutputs(translator, 'a bird');
  const { used } = memoryUsage();
  const failure = new Error('stop');
  const fail = () => {
    throw failure;
  };
  const controller = new AbortController();
  const abortLater = { signal: controller.signal, onStep: () => controller.abort(failure) };
  for (const settings of [abortLater, { signal: controller.signal }, { onStep: fail }, { logits_processor: [fail] }]) {
    await assert.rejects(translator('a bird', { num_beams: 4, ...settings }), (error) => error === failure);
  }
  assert.equal(memoryUsage().used, used);
  assert.deepEqual(await rankedOutputs(translator, 'a bird'), expected);
});
