// How many fields SmolLM2-135M-Instruct extracts rightly, with and without a grammar. It takes some minutes.
//
//   node bench/grammar/extraction.mjs [--show] [part of a setting's name]
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { pipeline } from '@huggingface/transformers';
import { Grammar } from 'beamkit';
import { enableBeamSearch } from 'beamkit/transformers';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { printTable } from '../measure.mjs';
import { EXTRACTIONS } from './extraction-cases.mjs';

const SETTINGS = {
  'No grammar, 1 beam': () => ({ num_beams: 1 }),
  'Grammar, 1 beam': (schema) => ({ num_beams: 1, grammar: Grammar.jsonSchema(schema) }),
  'Grammar, 4 beams': (schema) => ({ num_beams: 4, grammar: Grammar.jsonSchema(schema) }),
};

/** Generous to free text: it takes the first object in it, whatever surrounds that. */
function objectIn(text) {
  for (const { index } of text.matchAll(/\}/g)) {
    try {
      return JSON.parse(text.slice(text.indexOf('{'), index + 1));
    } catch {
      // The object goes on past this brace.
    }
  }
}

/** Letter case, and quotes around a number, do not count. */
const plain = (value) => (Array.isArray(value) ? value.map(plain) : String(value).trim().toLowerCase());
const isEmpty = (value) => value?.length === 0;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'boolean' } } });
const loading = { dtype: 'fp32', session_options: { intraOpNumThreads: 1 } };
const chat = enableBeamSearch(await pipeline('text-generation', await checkpointFolder('smollm2'), loading));

const rows = [];
for (const [name, optionsFor] of Object.entries(SETTINGS).filter(([name]) => name.includes(positionals[0] ?? ''))) {
  const counts = { valid: 0, right: 0, empty: 0, fields: 0 };
  for (const { schema, fields, prompt } of EXTRACTIONS) {
    const options = { do_sample: false, max_new_tokens: 100, ...optionsFor(schema) };
    const [{ generated_text }] = await chat([{ role: 'user', content: prompt }], options);
    const text = generated_text.at(-1).content;
    if (values.show) console.log(JSON.stringify({ name, fields, text }));
    const answer = objectIn(text);
    counts.valid += Number(schema.safeParse(answer).success);
    for (const [key, value] of Object.entries(fields)) {
      counts.fields++;
      counts.right += Number(isDeepStrictEqual(plain(answer?.[key]), plain(value)));
      counts.empty += Number(isEmpty(answer?.[key]));
    }
  }
  rows.push({
    Search: name,
    'Fit the schema': `${counts.valid} of ${EXTRACTIONS.length}`,
    'Fields right': `${counts.right} of ${counts.fields}`,
    'Fields empty': counts.empty,
  });
}
printTable('Extraction with SmolLM2-135M-Instruct', rows);
