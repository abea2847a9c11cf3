import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grammar } from 'beamkit';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { loadPipeline } from './support.mjs';

const chat = enableBeamSearch(await loadPipeline('smollm2'));
const asked = (content) => [{ role: 'user', content }];
const answer = async (content, options) => (await chat(asked(content), options))[0].generated_text[1].content;

test('SmolLM2 fills in a schema', async () => {
  const properties = {
    customer: { type: 'string' },
    email: { type: 'string', format: 'email' },
    size: { enum: ['S', 'M', 'L'] },
  };
  const Order = { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
  const request = 'Give the customer, email and size of this order as JSON: Ann Lee (ann@example.com) wants size M.';
  const text = await answer(request, { num_beams: 3, max_new_tokens: 60, grammar: Grammar.jsonSchema(Order) });
  const { customer, email, ...rest } = JSON.parse(text);
  assert.match(customer, /Ann Lee/);
  assert.match(email, /^\w+@example\.com$/);
  assert.deepEqual(rest, { size: 'M' });
});

test('rankedOutputs lists every label', async () => {
  const labels = ['Paris', 'Rome', 'Madrid', 'Lisbon'];
  const grammar = Grammar.choices(labels);
  for (const [country, capital] of Object.entries({ France: 'Paris', Italy: 'Rome' })) {
    const found = await rankedOutputs(chat, asked(`What is the capital of ${country}? Answer in one word.`), {
      grammar,
    });
    assert.equal(found[0].text, capital);
    assert.deepEqual(found.map(({ text }) => text).sort(), labels.toSorted());
  }
});

test("drafts give the text of Transformers.js's greedy search in fewer calls", async (t) => {
  const request = 'Repeat this sentence: The committee will meet on Thursday to review the budget for the new library.';
  const forward = t.mock.method(chat.model, 'forward');
  const expected = await answer(request, { max_new_tokens: 24 });
  const calls = forward.mock.callCount();
  forward.mock.resetCalls();
  assert.equal(await answer(request, { max_new_tokens: 24, prompt_lookup_num_tokens: 8 }), expected);
  assert.ok(forward.mock.callCount() < calls, `${forward.mock.callCount()} of ${calls}`);
});
