import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryUsage } from 'beamkit';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { assertSameHypotheses, chirp, library, load, SENTENCES, uncached } from './support.mjs';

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
  [{ sequence_bias: [[[9], 3]] }, { bias: [[[9], 3]] }],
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
  const logits_processor = new library.LogitsProcessorList();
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
    past_key_values: {},
    guidance_scale: 3,
    prompt_ids: [5],
    lexicon: ['cat'],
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

test('with one beam, processors see logits, as in the loop of Transformers.js', async () => {
  const firstRow = async (own) => {
    const rows = [];
    const look = (_, scores) => rows.push([...scores.data]) && scores;
    await writer('a bird', { max_new_tokens: 1, repetition_penalty: 2, logits_processor: [look], ...own });
    return rows[0];
  };
  const [theirs, ours] = [await firstRow({}), await firstRow({ onStep() {} })];
  assert.ok(theirs.every((logit, i) => Math.abs(logit - ours[i]) < 1e-4));
});

test('prefix_allowed_tokens_fn sees padded rows', async () => {
  const seen = [];
  const prefix_allowed_tokens_fn = (item, sequence) => seen.push([item, sequence]) && evenTokens;
  await writer(['a bird', SENTENCES[2]], { num_beams: 2, max_new_tokens: 2, prefix_allowed_tokens_fn });
  assert.deepEqual(seen[0], [0, [0, 0, 0, 0, 0, 5, 8]]);
  assert.deepEqual(
    seen.map(([, sequence]) => sequence.length),
    [7, 7, 8, 8, 8, 8],
  );
});

test("the text ends at the model's last position, and a prompt beyond it is refused", async () => {
  const inputsOf = (words) => writer.tokenizer('cat '.repeat(words));
  for (const num_beams of [1, 2]) {
    const output = await writer.model.generate({
      ...inputsOf(290),
      num_beams,
      max_new_tokens: 256,
      suppress_tokens: [EOS],
    });
    assert.equal(output.dims[1], 300);
  }
  await assert.rejects(writer.model.generate({ ...inputsOf(301), num_beams: 2 }), { code: 'limit', message: /300/ });
});

test('Moonshine transcribes a clip of less than a second', async () => {
  const pipe = enableBeamSearch(await load('tiny-moonshine'));
  const options = { num_beams: 3, min_new_tokens: 2 };
  const { text } = await pipe(chirp(0.5), options);
  assert.equal(text, (await pipe(chirp(0.5), { ...options, max_new_tokens: 6 })).text);
  assert.match(text, /\w+ \w+/);
});

test("output flags in a model's own files do not block a search", async () => {
  const pipe = enableBeamSearch(await load('tiny-bart'));
  pipe.model.config.output_hidden_states = true;
  pipe.model.generation_config.output_logits = true;
  const options = { num_beams: 2, max_new_tokens: 4 };
  assert.deepEqual(await pipe('a bird', options), await translator('a bird', options));
});

test('a misspelt option is named, and an unrelated one is left alone', async () => {
  const meanings = {
    num_beam: 'num_beams',
    numBeams: 'num_beams',
    lenght_penalty: 'length_penalty',
    max_tokens: 'max_new_tokens',
    hotword: 'hotwords',
    stop_string: 'stop_strings',
  };
  for (const [name, meant] of Object.entries(meanings)) {
    const error = { code: 'invalid-option', message: `Unknown option ${name}; did you mean ${meant}?` };
    await assert.rejects(translator('a bird', { [name]: 2 }), error);
    await assert.rejects(translator('a bird', { generation_config: { [name]: 2 } }), error);
  }
  await translator('a bird', {
    max_new_tokens: 2,
    src_lang: 'en',
    tgt_lang: 'de',
    cache_implementation: 'static',
    id: 7,
  });
});

test('a model that can also see takes text alone', async () => {
  const { model, tokenizer } = enableBeamSearch(await load('tiny-qwen'));
  const inputs = tokenizer('a bird');
  const call = { ...inputs, pixel_values: inputs.input_ids, num_beams: 2 };
  await assert.rejects(model.generate(call), { code: 'unsupported', message: /pixel_values/ });
});
