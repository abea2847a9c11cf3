// From a customer's message to an object that fits a Zod schema, with a small chat model.
import { parseArgs } from 'node:util';
import { pipeline } from '@huggingface/transformers';
import { Grammar } from 'beamkit';
import { enableBeamSearch } from 'beamkit/transformers';
import { z } from 'zod';

const Order = z.object({
  customer: z.string(),
  email: z.email(),
  size: z.enum(['small', 'medium', 'large']),
  quantity: z.int().min(1).max(99),
});
const SAMPLE = 'Hello, this is Maria Lindqvist (maria@example.com). Please send me 3 shirts in size large.';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string', default: 'HuggingFaceTB/SmolLM2-135M-Instruct' },
    beams: { type: 'string', default: '3' },
  },
});

const chat = enableBeamSearch(await pipeline('text-generation', values.model, { dtype: 'fp32' }));
// The grammar limits what the model may write, but only the prompt tells it what is wanted.
const request = `Extract the order as JSON with the keys ${Object.keys(Order.shape).join(', ')}.`;
const messages = [{ role: 'user', content: `${positionals.join(' ') || SAMPLE}\n\n${request}` }];
const [{ generated_text }] = await chat(messages, {
  grammar: Grammar.jsonSchema(Order),
  num_beams: Number(values.beams),
  do_sample: false,
  max_new_tokens: 100,
});
console.log(JSON.stringify(Order.parse(JSON.parse(generated_text.at(-1).content)), null, 2));
