import type { NgramModel as NativeNgramModel } from 'beamkit-glue';
import { BeamkitError } from '../runtime/error.js';
import { native } from '../runtime/module.js';
import { boolean, integer, oneOf, optionsOf, string, strings } from '../runtime/options.js';
import { Owner } from '../runtime/owner.js';
import { Message, Reply } from '../runtime/transfer.js';
import { readArpa, readArpaStream, readBinary, writeBinary } from './files.js';

export interface EstimateOptions {
  /** The longest n-gram, from 1 to 10. Default 3. */
  order?: number;
  /** Default 'word'. With 'character' the tokens are code points, and '▁' stands between words. */
  unit?: 'word' | 'character';
  /** Composes accents (Unicode NFC) first. Default true; turn it off for labels that are decomposed. */
  normalize?: boolean;
}

const readEstimateOptions = optionsOf({ order: integer(1, 10), unit: oneOf('word', 'character'), normalize: boolean });
const readScoreOptions = optionsOf({ bos: boolean });

/** Either would give a model of nonsense, and no sign of it. */
function rejectMistakenText(text: string): void {
  if (text.includes('\0')) {
    const message =
      'The text has NUL characters, so it is compressed, binary or UTF-16. Unpack it, or save it as UTF-8.';
    throw new BeamkitError('invalid-model', message);
  }
  if (/\\data\\\s+ngram\s+1\s*=/.test(text)) {
    throw new BeamkitError('invalid-model', 'The text is an ARPA file. Load it with NgramModel.fromArpa.');
  }
}

/** A back-off n-gram language model. It never changes, and any number of decoders can share it. */
export class NgramModel extends Owner {
  /** @internal */
  declare readonly nativeType: NativeNgramModel;
  /** The number of words in the longest n-grams. */
  readonly order: number;

  private constructor(handle: NativeNgramModel) {
    super('NgramModel', handle);
    this.order = handle.order();
  }

  /** From the contents of an ARPA file. */
  static fromArpa(text: string | Uint8Array | ArrayBuffer): NgramModel {
    return new NgramModel(readArpa(text));
  }

  /** ARPA in chunks, such as a fetch body or a Node stream: never held whole in memory. */
  static async fromArpaStream(chunks: ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>): Promise<NgramModel> {
    return new NgramModel(await readArpaStream(chunks));
  }

  /** Estimates an interpolated modified Kneser-Ney model from text with one sentence a line. */
  static fromText(text: string, options?: EstimateOptions): NgramModel {
    const { order = 3, unit = 'word', normalize = true } = readEstimateOptions(options);
    rejectMistakenText(string(text, 'text'));
    // Message.text would reserve three bytes of heap for each character.
    const bytes = new Message().text(new TextEncoder().encode(normalize ? text.normalize() : text));
    return new NgramModel(native().NgramModel.estimate(bytes, order, unit === 'character'));
  }

  /** From the bytes of `toBinary`, which load without parsing. */
  static fromBinary(bytes: Uint8Array | ArrayBuffer): NgramModel {
    return new NgramModel(readBinary(bytes));
  }

  /** The model in a compact, versioned format that every later release opens. */
  toBinary(): Uint8Array<ArrayBuffer> {
    return writeBinary(this.handle);
  }

  /**
   * The natural-log probability of each word, given those before it. With `bos` (default true) the context starts at
   * `<s>`. End with `'</s>'` to score the end of the sentence.
   */
  score(words: readonly string[], options?: { bos?: boolean }): number[] {
    const { bos = true } = readScoreOptions(options);
    const checked = strings(words, 'words');
    const message = new Message();
    const composed = message.texts(checked.map((word) => word.normalize()));
    return new Reply(this.handle.score(message.texts(checked), composed, bos)).numbers(checked.length);
  }
}
