// Turns a regular expression into nodes of a PatternTable.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { BeamkitError, describe } from '../runtime/error.js';
import { overLimit } from '../runtime/options.js';
import { ALL_CHARS, type CharSet, complement, ignoringCase, propertySet, union } from './char-sets.js';
import { MAX_LOOK_AHEADS, MAX_PATTERN_DEPTH, MAX_PATTERN_LENGTH } from './limits.js';
import { type GrammarHandle, isWellFormed, PatternTable } from './pattern-table.js';

const WORD: CharSet = [48, 58, 65, 91, 95, 96, 97, 123];
const LINE_BREAKS: CharSet = [10, 11, 13, 14, 0x2028, 0x202a];
// biome-ignore format: pairs of edges
const SPACE: CharSet = [
  9, 14, 32, 33, 0xa0, 0xa1, 0x1680, 0x1681, 0x2000, 0x200b, 0x2028, 0x202a, 0x202f, 0x2030, 0x205f, 0x2060,
  0x3000, 0x3001, 0xfeff, 0xff00,
];
const ESCAPES = { digit: [48, 58], word: WORD, space: SPACE };

type OneChar = AST.Character | AST.CharacterSet | AST.CharacterClass | AST.CharacterClassRange;

/**
 * Matching is by code points, so the syntax of the u flag is tried first. The older syntax allows more, such as `\-`
 * and a lone `{`, and reads `\p{L}` and `\u{61}` as plain letters.
 */
function parse(source: string, syntaxes: boolean[], name: string): { tree: AST.Pattern; unicode: boolean } {
  const [unicode, ...others] = syntaxes;
  try {
    return { tree: new RegExpParser().parsePattern(source, 0, source.length, { unicode }), unicode };
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) {
      throw new BeamkitError('limit', `${name} nests more than ${MAX_PATTERN_DEPTH} groups`, { cause });
    }
    if (others.length > 0) return parse(source, others, name);
    const reason = cause.message.slice(cause.message.lastIndexOf(': ') + 2);
    throw new BeamkitError('invalid-option', `${name} is not a regular expression (${reason}): ${describe(source)}`);
  }
}

/** Adds a pattern to the table. `name` says where it came from, for errors. */
export function addRegex(table: PatternTable, pattern: RegExp | string, name: string): number {
  const { source, flags } = typeof pattern === 'string' ? { source: pattern, flags: '' } : pattern;
  if (source.length > MAX_PATTERN_LENGTH) throw overLimit(`The length of ${name}`, MAX_PATTERN_LENGTH, source.length);
  const refuse = (what: string): never => {
    throw new BeamkitError('unsupported', `${name} has ${what}, which a grammar cannot enforce`);
  };
  for (const flag of flags) if (!'dgisuy'.includes(flag)) refuse(`the flag ${flag}`);

  // The older syntax would take a misspelt property for plain letters, so a string that has one must follow the newer.
  const hasNewEscape = /(?<!\\)(?:\\\\)*\\[pPu]\{/.test(source);
  const syntaxes = flags.includes('u') ? [true] : hasNewEscape ? [typeof pattern === 'string'] : [true, false];
  const { tree, unicode } = parse(source, syntaxes, name);
  const caseFlags = `i${flags.includes('u') || (unicode && /[\ud800-\udfff]/.test(source)) ? 'u' : ''}`;
  const foldedSets = new Map<string, CharSet>();
  let lookAheads = 0;

  function membersOf(node: OneChar): CharSet {
    if (node.type === 'CharacterClassRange') return [membersOf(node.min)[0], membersOf(node.max)[1]];
    if (node.type === 'Character') {
      if (!unicode && !isWellFormed(String.fromCharCode(node.value))) {
        refuse(`a character above U+FFFF at index ${node.start} in a syntax that the u flag does not allow`);
      }
      return [node.value, node.value + 1];
    }
    let set: CharSet;
    if (node.type === 'CharacterClass') set = union((node.elements as OneChar[]).map(membersOf));
    else if (node.kind === 'any') return flags.includes('s') ? ALL_CHARS : complement(LINE_BREAKS);
    else set = node.kind === 'property' ? propertySet(`\\p${node.raw.slice(2)}`) : ESCAPES[node.kind];
    return node.negate ? complement(set) : set;
  }

  function withCases(set: CharSet, raw: string): CharSet {
    if (!flags.includes('i')) return set;
    if (!foldedSets.has(raw)) foldedSets.set(raw, ignoringCase(set, raw, caseFlags));
    return foldedSets.get(raw) as CharSet;
  }

  function lookAhead(body: number, negate: boolean): number {
    const rest = table.sequence([body, table.anything()]);
    return table.ahead(negate ? table.except(rest) : rest);
  }

  function assertion(node: AST.Assertion, depth: number): number {
    if (node.kind === 'start') return table.start();
    if (node.kind === 'end') return table.end();
    if (++lookAheads > MAX_LOOK_AHEADS)
      throw overLimit(`The number of look-aheads in ${name}`, MAX_LOOK_AHEADS, lookAheads);
    if (node.kind === 'lookahead') return lookAhead(alternatives(node, depth + 1), node.negate);
    if (node.kind !== 'word') return refuse(`a look-behind at index ${node.start}`);
    const word = withCases(WORD, '\\w');
    const side = (inWord: boolean): number =>
      table.sequence([table.after(word, inWord), lookAhead(table.char(word), inWord !== node.negate)]);
    return table.either([side(true), side(false)]);
  }

  function element(node: AST.Element, depth: number): number {
    switch (node.type) {
      case 'Assertion':
        return assertion(node, depth);
      case 'Quantifier':
        return table.repeat(element(node.element, depth), node.min, node.max);
      case 'Backreference':
        return refuse(`the back-reference ${node.raw}`);
      case 'Group':
        return node.modifiers ? refuse(`a group with flags at index ${node.start}`) : alternatives(node, depth + 1);
      case 'CapturingGroup':
        return alternatives(node, depth + 1);
      case 'Character': {
        const hex = node.value.toString(16).padStart(4, '0');
        return table.char(withCases(membersOf(node), hex.length > 4 ? `\\u{${hex}}` : `\\u${hex}`));
      }
      default:
        return table.char(withCases(membersOf(node as OneChar), node.raw));
    }
  }

  function alternatives(node: { alternatives: AST.Alternative[] }, depth: number): number {
    if (depth > MAX_PATTERN_DEPTH)
      throw new BeamkitError('limit', `${name} nests more than ${MAX_PATTERN_DEPTH} groups`);
    return table.either(
      node.alternatives.map(({ elements }) => table.sequence(elements.map((e) => element(e, depth)))),
    );
  }

  return alternatives(tree, 0);
}

export function compileRegex(pattern: RegExp | string, name: string): GrammarHandle {
  const table = new PatternTable();
  return table.compile(addRegex(table, pattern, name));
}
