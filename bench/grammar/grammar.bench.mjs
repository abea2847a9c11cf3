// What a JSON Schema costs to compile, and what it adds to a step of 4 beams, on SmolLM2's 49,152 tokens.
//
//   node bench/grammar/grammar.bench.mjs [--no-peers] [--rounds 9]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { AutoTokenizer } from '@huggingface/transformers';
import { Grammar, generateSync, Vocabulary } from 'beamkit';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { duration, median, printTable, ratio } from '../measure.mjs';
import { gaussian, seededRandom } from '../random.mjs';
import { medians, PEERS, timed } from './peers.mjs';
import { CASES, textOf } from './schemas.mjs';

const { values } = parseArgs({
  options: { 'no-peers': { type: 'boolean' }, rounds: { type: 'string', default: '9' } },
});
const rounds = Number(values.rounds);
const folder = await checkpointFolder('smollm2');
const tokenizer = await AutoTokenizer.from_pretrained(folder);
const vocabulary = Vocabulary.fromTokenizerJson(readFileSync(join(folder, 'tokenizer.json'), 'utf8'));
const [{ size }, eos] = [vocabulary, tokenizer.eos_token_id];
const idOf = new Map(Array.from({ length: size }, (_, id) => [vocabulary.decode([id]), id]));

const random = seededRandom(1);
const noise = Float32Array.from({ length: 4 * size }, () => 2.5 * gaussian(random));
function randomRow() {
  const start = Math.floor(random() * 3 * size);
  return noise.slice(start, start + size);
}

/** A model that knows the text. Over the noise, it likes each token that goes on with it, and the longest best. */
const following = (text) => (sequence) => {
  const row = randomRow();
  const rest = text.slice(vocabulary.decode(sequence).length);
  const next = Array.from({ length: 16 }, (_, at) => idOf.get(rest.slice(0, at + 1)));
  const liked = new Set((rest === '' ? [eos] : next).filter(Boolean));
  for (const [rank, id] of [...liked].reverse().entries()) row[id] = 20 - 5 * rank;
  return row;
};

/** Records the rows of one search, then times searches that replay them, so that making rows is not counted. */
async function measure(schema, rowFor, maxTokens) {
  const options = { input: 'logits', beamWidth: 4, eos, maxTokens, vocabulary };
  const steps = [];
  const record = (beams) => steps[steps.push(beams.sequences.map(rowFor)) - 1];
  const [best] = generateSync(record, { ...options, grammar: Grammar.jsonSchema(schema) });
  async function stepTime(settings) {
    let step = 0;
    const replay = (beams) => {
      const rows = steps[step++];
      return Array.from({ length: beams.count }, (_, beam) => rows[beam % rows.length]);
    };
    const [time] = await timed(() => generateSync(replay, settings));
    return time / step;
  }
  const run = async () => {
    const plain = await stepTime({ input: 'logits', beamWidth: 4, maxTokens: steps.length });
    const [compile, grammar] = await timed(() => Grammar.jsonSchema(schema));
    const [first, again] = [await stepTime({ ...options, grammar }), await stepTime({ ...options, grammar })];
    grammar.dispose();
    return { compile, plain, first, again };
  };
  await medians(rounds, run);
  return { text: best.text, ...(await medians(rounds, run)) };
}

const cases = [];
for (const [name, { schema, instance }] of Object.entries(CASES)) {
  const text = textOf(instance);
  const follows = await measure(schema, following(text), 400);
  assert.deepEqual(JSON.parse(follows.text), instance);
  const tokens = tokenizer.encode(text, { add_special_tokens: false });
  cases.push({ name, schema, tokens, follows, babbles: await measure(schema, randomRow, 150) });
}

const both = (figures, show) => (figures ? `${show(figures.first)}, ${show(figures.again)}` : 'refused');
const overPlain = (figures) => both(figures, (time) => ratio(time / figures.plain));
printTable(
  "A step of 4 beams, in plain steps: on a grammar's first use, and on later ones",
  cases.map(({ name, follows, babbles }) => ({
    Schema: name,
    'A plain step': duration(follows.plain),
    'The model follows the schema': overPlain(follows),
    'Random rows': overPlain(babbles),
  })),
);

const peers = [];
for (const [name, run] of values['no-peers'] ? [] : Object.entries(PEERS)) {
  peers.push([name, await run(cases, { folder, tokenizer, eos, size }, rounds)]);
}
const compare = (title, ours, theirs) =>
  printTable(
    title,
    cases.map(({ name, follows }, at) => ({
      Schema: name,
      beamkit: ours(follows),
      ...Object.fromEntries(peers.map(([peer, results]) => [peer, theirs(results[at])])),
    })),
  );
const compileTime = (figures) => (figures ? duration(figures.compile) : 'refused');
compare('From a schema to a grammar', compileTime, compileTime);
compare(
  'What the grammar adds to a step of 4 beams (for the peers, 4 masks): first use, later uses',
  (figures) => both(figures, (time) => duration(time - figures.plain)),
  (figures) => both(figures, (time) => duration(4 * time)),
);

const choices = Array.from(
  { length: 100_000 },
  () => `${random().toString(36).slice(2, 9)} ${random().toString(36).slice(2, 9)}`,
);
const times = [];
while (times.length < rounds) times.push((await timed(() => Grammar.choices(choices).dispose()))[0]);
console.log(`\n100,000 choices compile in ${duration(median(times))}.`);
