import type { Vocabulary as NativeVocabulary } from 'beamkit-glue';
import { checkTokens, type Tokens } from '../generate/tokens.js';
import { typeName } from '../runtime/error.js';
import { MAX_VOCABULARY } from '../runtime/limits.js';
import { native } from '../runtime/module.js';
import { invalid, overLimit } from '../runtime/options.js';
import { Compiled, type Handle, Owner } from '../runtime/owner.js';
import { Message, Reply } from '../runtime/transfer.js';
import { sameItems } from './hotwords.js';
import { type Decoding, PLAIN_DECODING, readTokenizer } from './tokenizer-json.js';

type Piece = string | Uint8Array | null;

/** The pieces that `fromTokenizerJson` has read, with how they print. */
const decodings = new WeakMap<object, Decoding>();

function create(pieces: readonly Piece[]): NativeVocabulary {
  if (!Array.isArray(pieces)) throw invalid('pieces', 'an array of strings, Uint8Arrays and nulls', pieces);
  if (pieces.length > MAX_VOCABULARY) throw overLimit('The number of pieces', MAX_VOCABULARY, pieces.length);
  const special: number[] = [];
  const texts = Array.from(pieces, (piece, id) => {
    if (typeof piece === 'string' || typeName(piece) === 'Uint8Array') return piece;
    if (piece !== null) throw invalid(`pieces[${id}]`, 'a string, a Uint8Array or null', piece);
    special.push(id);
    return '';
  });
  const { byteLevel, byteFallback, space, continuation, wordEnd, trim, tidies } =
    decodings.get(pieces) ?? PLAIN_DECODING;
  const message = new Message();
  const marks = {
    byteLevel,
    byteFallback,
    space: message.text(space),
    continuation: message.text(continuation),
    wordEnd: message.text(wordEnd),
  };
  return native().Vocabulary.create(message.texts(texts), message.tokens(special), marks, native().Trim[trim], tidies);
}

/** What each token id adds to the output text. Make it once for a model. A running search keeps it alive. */
export class Vocabulary extends Owner {
  /** @internal */
  declare readonly nativeType: NativeVocabulary;
  /** Scores may be wider; the extra ids count as special tokens. */
  readonly size: number;
  /** For each option, the list that it was last given. */
  readonly #lists = new Map<string, { items: readonly unknown[]; compiled: Compiled<Handle> }>();

  /** Text or bytes for each id. null: a special token, which prints nothing. */
  constructor(pieces: readonly (string | Uint8Array | null)[]) {
    super('Vocabulary', create(pieces));
    this.size = pieces.length;
  }

  /** From a Hugging Face tokenizer.json, as text or parsed. A decoder that it cannot follow is `unsupported`. */
  static fromTokenizerJson(json: string | object): Vocabulary {
    const { pieces, decoding } = readTokenizer(json);
    decodings.set(pieces, decoding);
    return new Vocabulary(pieces);
  }

  /** As the tokenizer decodes, without special tokens or Whisper's timestamps. Malformed UTF-8 prints as U+FFFD. */
  decode(tokens: Tokens): string {
    const { values } = checkTokens(tokens, 'tokens');
    return new Reply(this.handle.decode(new Message().tokens(values))).text();
  }

  /** @internal Compiles an option's list, unless it has the same items as the last time. */
  compiled<Native extends Handle>(option: string, items: readonly unknown[], compile: () => Native): Native {
    let last = this.#lists.get(option);
    if (!last || !sameItems(last.items, items)) {
      const compiled = new Compiled(compile());
      last?.compiled.dispose();
      last = { items, compiled };
      this.#lists.set(option, last);
    }
    return last.compiled.handle as Native;
  }

  override dispose(): void {
    for (const { compiled } of this.#lists.values()) compiled.dispose();
    this.#lists.clear();
    super.dispose();
  }
}
