import { BeamkitError, describe } from '../runtime/error.js';
import { type Check, strings } from '../runtime/options.js';

/** Toolkits follow each word with its spelling, as in `cat c a t |`. Its letters are not words. */
function withoutSpelling(line: string, name: string): string {
  const [word, ...rest] = line.trim().split(/\s+/);
  const spelling = rest.join('').replace(/[|▁]|^_|_$/g, '');
  if (rest.length > 0 && spelling.toLowerCase() === word.toLowerCase()) return word;
  if (!line.trim().includes('\t')) return line;
  const advice = 'give the words alone, without a pronunciation, count or other column';
  throw new BeamkitError('invalid-option', `${name} has a tab in the line ${describe(line)}; ${advice}`);
}

/** @internal */
export const checkLexicon: Check<string[]> = (value, name) =>
  strings(value, name).map((entry) =>
    /[ \t]/.test(entry) ? entry.replace(/.+/g, (line) => withoutSpelling(line, name)) : entry,
  );
