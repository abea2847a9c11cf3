// The `grammar` option. Nothing here refers to the class Grammar, so a bundle without it has no schema compiler.
import { typeName } from '../runtime/error.js';
import { type Check, invalid } from '../runtime/options.js';
import type { Grammar } from './grammar.js';
import type { GrammarHandle } from './pattern-table.js';
import { compileRegex } from './regex.js';

/** @internal Every Grammar adds itself. */
export const grammars = new WeakSet<object>();

const KEPT_PATTERNS = 8;
/** The latest used comes last. */
const compiled = new Map<string, GrammarHandle>();

/** @internal */
export const grammarOption: Check<Grammar | RegExp> = (value, name) => {
  if (grammars.has(value as object) || typeName(value) === 'RegExp') return value as Grammar | RegExp;
  throw invalid(name, 'a RegExp, or a Grammar such as Grammar.jsonSchema(schema)', value);
};

/** @internal Pass the result to the module at once, and do not delete it. A search keeps its own share. */
export function grammarHandle(grammar: Grammar | RegExp): GrammarHandle {
  if (grammars.has(grammar)) return (grammar as Grammar).handle;
  const key = String(grammar);
  const handle = compiled.get(key) ?? compileRegex(grammar as RegExp, 'grammar');
  compiled.delete(key);
  compiled.set(key, handle);
  if (compiled.size > KEPT_PATTERNS) {
    const [[oldest, unused]] = compiled;
    compiled.delete(oldest);
    unused.delete();
  }
  return handle;
}
