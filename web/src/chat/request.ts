import { parseJson } from '../files/json';
import { type Source, unfenced } from '../files/source';
import { type ModelChoice, pipelineCode } from '../models/choice';
import { literal } from '../ui/program';

export const OPTIONS = { max_new_tokens: 100, do_sample: false };

export interface ChatRequest extends ModelChoice {
  prompt: string;
  schema: Source;
  beamWidth: number;
}

/** The schema as source. Text that is not JSON must not become code. */
function definitionOf({ name, content }: Source): string | undefined {
  if (typeof content !== 'string') return `(await import(${literal(`./${name}`)}, { with: { type: 'json' } })).default`;
  try {
    parseJson(unfenced(content));
    return unfenced(content).trim();
  } catch {
    return undefined;
  }
}

export function codeFor(request: ChatRequest): string | undefined {
  const { schema, prompt, beamWidth } = request;
  const definition = definitionOf(schema);
  if (!definition) return undefined;
  return `import { pipeline } from '@huggingface/transformers';
import { Grammar } from 'beamkit';
import { rankedOutputs } from 'beamkit/transformers';

const schema = ${definition};
const chat = ${pipelineCode('text-generation', request)};
const messages = [{ role: 'user', content: ${literal(prompt)} }];
const options = { max_new_tokens: ${OPTIONS.max_new_tokens}, do_sample: false };

const [free] = await rankedOutputs(chat, messages, { ...options, num_beams: 1 });
console.log('On its own:', free.text);

const grammar = Grammar.jsonSchema(schema);
const [best] = await rankedOutputs(chat, messages, { ...options, num_beams: ${beamWidth}, grammar });
console.log('With the schema:', best.text);`;
}
