// Drafted greedy search against the greedy search of Transformers.js, in whole pipeline calls of one chat model.
// `--quick` times one round in place of three.
import assert from 'node:assert/strict';
import { Grammar } from 'beamkit';
import { enableBeamSearch } from 'beamkit/transformers';
import { install } from '../../scripts/install.mjs';
import { duration, median, printTable, ratio } from '../measure.mjs';
import { ORDER_SCHEMA, REQUESTS } from './drafting-prompts.mjs';

install('tests');
const { loadPipeline } = await import('../../tests/models/support.mjs');

const ROUNDS = process.argv.includes('--quick') ? 1 : 3;
const chat = enableBeamSearch(await loadPipeline('smollm2'));

let callLengths = [];
const forward = chat.model.forward.bind(chat.model);
chat.model.forward = (inputs) => {
  callLengths.push(inputs.input_ids.dims[1]);
  return forward(inputs);
};

async function answer(requests, options) {
  const totals = { texts: [], time: 0, calls: 0, laterTokens: 0 };
  for (const content of requests) {
    callLengths = [];
    const start = performance.now();
    const [{ generated_text }] = await chat([{ role: 'user', content }], { max_new_tokens: 128, ...options });
    totals.time += performance.now() - start;
    totals.texts.push(generated_text.at(-1).content);
    totals.calls += callLengths.length;
    totals.laterTokens += callLengths.slice(1).reduce((sum, length) => sum + length, 0);
  }
  return totals;
}

for (const warmUp of [{}, { prompt_lookup_num_tokens: 8 }])
  await answer(REQUESTS.Code, { ...warmUp, max_new_tokens: 8 });

const table = [];
for (const [Task, requests] of Object.entries(REQUESTS)) {
  const options = Task.startsWith('JSON') ? { grammar: Grammar.jsonSchema(ORDER_SCHEMA) } : {};
  const [plain, drafted] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    plain.push(await answer(requests, options));
    drafted.push(await answer(requests, { ...options, prompt_lookup_num_tokens: 8 }));
  }
  assert.deepEqual(drafted[0].texts, plain[0].texts);
  const [before, after] = [plain, drafted].map((rounds) => median(rounds.map(({ time }) => time)));
  table.push({
    Task,
    Greedy: duration(before),
    Drafted: duration(after),
    'Speed-up': ratio(before / after),
    'Model calls': `${plain[0].calls} and ${drafted[0].calls}`,
    'Tokens run after the prompts': `${plain[0].laterTokens} and ${drafted[0].laterTokens}`,
  });
}
printTable('SmolLM2-135M-Instruct in fp32 on one thread, without and with prompt_lookup_num_tokens: 8', table);
console.log(`
Each row is two requests, with their prompts' time, and both searches give the same texts. Greedy is the loop of
Transformers.js, except under the grammar, which only beamkit's search takes.`);
