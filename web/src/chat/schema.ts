import { Grammar } from 'beamkit';
import { parseJson } from '../files/json';
import { type Source, textOf, unfenced } from '../files/source';
import { blaming } from '../workers/controls';

export const grammarOf = (source: Source, order: 'schema' | 'any' = 'schema') =>
  blaming('JSON Schema', async () =>
    Grammar.jsonSchema(parseJson(unfenced(await textOf(source))) as object, { order }),
  );

export type Verdict = 'Fits the schema' | 'Does not fit the schema' | 'Not JSON';

/** Judges an answer as a program that receives it would: in any layout, and with its properties in any order. */
export async function verdictOn(text: string, schema: Source): Promise<Verdict> {
  using grammar = await grammarOf(schema, 'any');
  try {
    return grammar.matches(JSON.stringify(JSON.parse(text))) ? 'Fits the schema' : 'Does not fit the schema';
  } catch (error) {
    if (error instanceof SyntaxError) return 'Not JSON';
    throw error;
  }
}
