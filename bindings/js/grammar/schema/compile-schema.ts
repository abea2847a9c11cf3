import { BeamkitError } from '../../runtime/error.js';
import { invalid } from '../../runtime/options.js';
import type { GrammarHandle } from '../pattern-table.js';
import { Merger } from './merge.js';
import { Patterns } from './patterns.js';
import { isLibrarySchema, readSchema } from './read-schema.js';
import { isObject } from './references.js';
import { compileShapes } from './shape-table.js';
import { Solver } from './solver.js';

/** The part of https://standardschema.dev that gives a JSON Schema. */
interface Standard {
  vendor?: string;
  jsonSchema?: { input(options: { target: string }): unknown };
}

function convert({ vendor, jsonSchema }: Standard): unknown {
  if (typeof jsonSchema?.input !== 'function') {
    const message = `This ${vendor} schema has no Standard JSON Schema interface. Convert it to a JSON Schema first`;
    throw new BeamkitError('unsupported', message);
  }
  try {
    return jsonSchema.input({ target: 'draft-2020-12' });
  } catch (cause) {
    throw new BeamkitError('unsupported', `${vendor} cannot write this as a JSON Schema (${cause})`, { cause });
  }
}

export function compileSchema(given: unknown, ordered: boolean): GrammarHandle {
  // Some libraries' schemas are functions.
  const standard = (given as { '~standard'?: Standard } | undefined)?.['~standard'];
  const schema = standard ? convert(standard) : given;
  if (typeof schema !== 'boolean' && !isObject(schema)) {
    throw invalid(
      'schema',
      typeof schema === 'string' ? 'an object; use JSON.parse' : 'an object, true or false',
      schema,
    );
  }
  if (Object.values(schema).some(isLibrarySchema)) {
    throw new BeamkitError(
      'invalid-option',
      "schema holds a library's schemas but is not one. Wrap it, as in z.object(…)",
    );
  }
  const patterns = new Patterns();
  try {
    const merger = new Merger(patterns);
    return compileShapes(readSchema(schema, patterns), merger, new Solver(merger), {
      ordered,
      closed: Boolean(standard),
    });
  } finally {
    patterns.dispose();
  }
}
