import { BeamkitError, typeName } from '../runtime/error.js';
import { invalid, oneOf, optionsOf, string, strings } from '../runtime/options.js';
import { Owner } from '../runtime/owner.js';
import { Message } from '../runtime/transfer.js';
import { grammars } from './option.js';
import { type GrammarHandle, isWellFormed, PatternTable } from './pattern-table.js';
import { compileRegex } from './regex.js';
import { compileSchema } from './schema/compile-schema.js';

/** A set of texts. It knows no vocabulary, so one grammar serves any model and any number of searches. */
export class Grammar extends Owner {
  /** @internal */
  declare readonly nativeType: GrammarHandle;

  /** For `Grammar.choices`, the number of distinct texts. */
  readonly choiceCount: number | undefined;

  private constructor(handle: unknown, choiceCount?: number) {
    super('Grammar', handle as GrammarHandle);
    this.choiceCount = choiceCount;
    grammars.add(this);
  }

  /** The texts that a regular expression matches as a whole, by code points. */
  static regex(pattern: RegExp | string): Grammar {
    if (typeof pattern !== 'string' && typeName(pattern) !== 'RegExp') {
      throw invalid('pattern', 'a RegExp or a string', pattern);
    }
    return new Grammar(compileRegex(pattern, 'pattern'));
  }

  /** Exactly these texts. */
  static choices(texts: readonly string[]): Grammar {
    const choices = strings(texts, 'texts');
    if (choices.length === 0) throw new BeamkitError('invalid-option', 'texts must hold at least one choice');
    const broken = choices.findIndex((text) => !isWellFormed(text));
    if (broken >= 0) throw invalid(`texts[${broken}]`, 'a string without lone surrogates', choices[broken]);
    const table = new PatternTable();
    return new Grammar(table.compile(table.texts(choices)), new Set(choices).size);
  }

  /**
   * The JSON texts that fit a JSON Schema, or an object with the Standard JSON Schema interface, such as a Zod 4 schema.
   * Declared properties come in the schema's order, unless `order` is 'any'.
   */
  static jsonSchema(schema: object | boolean, options?: { order?: 'schema' | 'any' }): Grammar {
    const { order = 'schema' } = optionsOf({ order: oneOf('schema', 'any') })(options);
    return new Grammar(compileSchema(schema, order === 'schema'));
  }

  /** Whether the whole text is in the set. */
  matches(text: string): boolean {
    const { handle } = this;
    return isWellFormed(string(text, 'text')) && handle.matches(new Message().text(text));
  }
}
