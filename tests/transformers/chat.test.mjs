// What a chat page needs: a Stop button, a cache from turn to turn, and control of sampling.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { library, load, recorder, SENTENCES, uncached } from './support.mjs';

const { InterruptableStoppingCriteria, StoppingCriteriaList, Tensor } = library;
const writer = enableBeamSearch(await load('tiny-gpt2'));
const { model, tokenizer } = writer;
const LONG = { max_new_tokens: 30, min_new_tokens: 30 };
const generated = (sequences, from) => sequences.tolist()[0].slice(from).map(Number);

function asList(criterion) {
  const list = new StoppingCriteriaList();
  list.push(criterion);
  return list;
}

test('the Stop button gives the best text so far, and ends the streamer', async () => {
  const [expected] = await uncached(writer, 'a bird', { maxTokens: 5, minTokens: 5, beamWidth: 3 });
  for (const wrap of [(one) => one, (one) => [one], asList]) {
    const button = new InterruptableStoppingCriteria();
    const streamer = recorder();
    const onStep = ({ beams }) => beams.step === 5 && button.interrupt();
    const options = { ...LONG, num_beams: 3, stopping_criteria: wrap(button), streamer, onStep };
    const [best] = await rankedOutputs(writer, 'a bird', options);
    assert.deepEqual([best.tokens, best.finishReason], [expected.tokens, 'stop']);
    assert.deepEqual([streamer.tokens, streamer.ends], [expected.tokens, 1]);
  }
});

test('a criterion ends the rows that it names, as an end token would', async () => {
  const [{ tokens }] = await uncached(writer, 'a bird', { maxTokens: 8, beamWidth: 1, minTokens: 8 });
  const last = BigInt(tokens[2]);
  const stopping_criteria = [(rows) => rows.map((row) => row.at(-1) === last)];
  const found = await rankedOutputs(writer, 'a bird', {
    max_new_tokens: 8,
    min_new_tokens: 8,
    stopping_criteria,
    length_penalty: 0,
  });
  assert.ok(found.some(({ finishReason }) => finishReason === 'stop'));
  for (const { tokens } of found) assert.ok(!tokens.slice(0, -1).includes(Number(last)));
});

test('max_time ends a call with the text so far', async () => {
  for (const num_beams of [1, 3]) {
    const lengthWith = async (max_time) =>
      (await model.generate({ ...tokenizer('a bird'), ...LONG, num_beams, max_time })).dims[1];
    assert.deepEqual([await lengthWith(0), await lengthWith(3600)], [3, 32]);
  }
  await assert.rejects(writer('a bird', { max_time: '5' }), { code: 'invalid-option', message: /max_time/ });
});

test('an abort streams the text so far, ends the streamer, and then fails the call', async () => {
  for (const num_beams of [1, 3]) {
    const controller = new AbortController();
    const streamer = recorder();
    const abortLater = (rows) => {
      if (rows[0].length === 8) controller.abort();
      return rows.map(() => false);
    };
    const options = { ...LONG, num_beams, streamer, signal: controller.signal, stopping_criteria: [abortLater] };
    await assert.rejects(writer('a bird', options), { name: 'AbortError' });
    const [expected] = await uncached(writer, 'a bird', { maxTokens: 6, minTokens: 6, beamWidth: num_beams });
    assert.deepEqual([streamer.tokens, streamer.ends], [expected.tokens, 1]);
    await assert.rejects(writer('a bird', options), { name: 'AbortError' });
    assert.equal(streamer.ends, 2);
  }
});

test('a signal changes nothing else', async () => {
  const { signal } = new AbortController();
  tokenizer.padding_side = 'right';
  // A search would refuse the padding and the last setting.
  const call = { ...tokenizer(SENTENCES, { padding: true }), max_new_tokens: 6, encoder_repetition_penalty: 2 };
  assert.deepEqual((await model.generate({ ...call, signal })).tolist(), (await model.generate(call)).tolist());
});

test('a streamer of your own can follow a batch', async () => {
  const streamer = recorder();
  tokenizer.padding_side = 'left';
  const output = await model.generate({
    ...tokenizer(SENTENCES, { padding: true }),
    num_beams: 3,
    max_new_tokens: 9,
    streamer,
  });
  const streamed = SENTENCES.map((_, item) => streamer.puts.flatMap((rows) => rows[item]));
  assert.deepEqual(
    streamed,
    output.tolist().map((row) => row.map(Number)),
  );
});

for (const name of ['tiny-gpt2', 'tiny-gpt2-flat-cache', 'tiny-qwen']) {
  test(`${name}: each turn starts from the cache of the best hypothesis before it`, async () => {
    const pipe = enableBeamSearch(await load(name));
    const options = { num_beams: 4, max_new_tokens: 12, return_dict_in_generate: true };
    const fed = [];
    const forward = pipe.model.forward.bind(pipe.model);
    pipe.model.forward = (inputs) => fed.push(inputs.input_ids.dims[1]) && forward(inputs);
    let history = [];
    let past_key_values = null;
    for (const sentence of SENTENCES) {
      const fresh = pipe.tokenizer.encode(sentence).map(BigInt);
      const ids = [...history, ...fresh];
      const row = (values) => new Tensor('int64', BigInt64Array.from(values), [1, ids.length]);
      const inputs = { input_ids: row(ids), attention_mask: row(ids.map(() => 1n)) };
      const expected = await pipe.model.generate({ ...inputs, ...options });
      fed.length = 0;
      const output = await pipe.model.generate({ ...inputs, ...options, past_key_values });
      assert.equal(fed[0], fresh.length + Math.min(history.length, 1));
      assert.deepEqual(generated(output.sequences, ids.length), generated(expected.sequences, ids.length));
      assert.ok(Math.abs(output.sequences_scores.data[0] - expected.sequences_scores.data[0]) < 1e-4);
      [history] = output.sequences.tolist();
      past_key_values = output.past_key_values;
    }
    const stale = pipe.model.generate({ ...pipe.tokenizer('a bird'), ...options, past_key_values });
    await assert.rejects(stale, { code: 'invalid-option', message: /past_key_values/ });
  });
}

test('a cache that a pipeline is given is filled', async () => {
  const past_key_values = library.DynamicCache ? new library.DynamicCache() : {};
  const [best] = await rankedOutputs(writer, 'a bird', { max_new_tokens: 6, past_key_values });
  assert.deepEqual(past_key_values['past_key_values.0.key'].dims, [1, 2, 1 + best.tokens.length, 8]);
});

test('a seed repeats a sample, with any number of beams', async () => {
  for (const num_beams of [1, 3]) {
    const sample = (seed) => writer('a bird', { ...LONG, num_beams, do_sample: true, temperature: 2, seed });
    assert.deepEqual(await sample(1), await sample(1));
    assert.notDeepEqual(await sample(1), await sample(2));
  }
});

test('min_p: 1 and top_p: 0 keep only the best token', async () => {
  const greedy = await writer('a bird', LONG);
  for (const narrow of [{ min_p: 1 }, { top_p: 0, seed: 1 }]) {
    assert.deepEqual(await writer('a bird', { ...LONG, do_sample: true, temperature: 5, ...narrow }), greedy);
  }
});
