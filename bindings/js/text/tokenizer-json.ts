// Reads the pieces of a Hugging Face tokenizer.json, and how its decoder prints them.
import { BeamkitError, describe } from '../runtime/error.js';
import { MAX_VOCABULARY } from '../runtime/limits.js';
import { overLimit } from '../runtime/options.js';

/** src/text/token_bytes.hpp and token_texts.hpp explain each. */
export interface Decoding {
  byteLevel: boolean;
  byteFallback: boolean;
  space: string;
  continuation: string;
  wordEnd: string;
  trim: 'none' | 'one' | 'all';
  tidies: boolean;
}

export const PLAIN_DECODING: Decoding = {
  byteLevel: false,
  byteFallback: false,
  space: '',
  continuation: '',
  wordEnd: '',
  trim: 'none',
  tidies: false,
};

interface Step {
  [setting: string]: unknown;
  type?: string;
  decoders?: Step[];
  pattern?: { String?: string };
}

interface TokenizerJson {
  model?: { vocab?: Record<string, number> | [string, number][]; end_of_word_suffix?: string | null };
  added_tokens?: { id: number; content: string; special?: boolean }[];
  decoder?: Step | null;
}

const TIMESTAMP = /^<\|\d+\.\d+\|>$/;
const malformed = (fault: string, cause?: unknown): BeamkitError =>
  new BeamkitError('invalid-option', `This is not a tokenizer.json: ${fault}`, { cause });

function mark(value: unknown): string {
  if (typeof value !== 'string' || value.length > 16) throw malformed(`its decoder has ${describe(value)} for a mark`);
  return value;
}

/** What one step of a decoder adds, if it can be followed. `fused`: the pieces have been joined into one. */
function readStep(step: Step, fused: boolean): Partial<Decoding> | undefined {
  switch (step.type) {
    case 'ByteLevel':
      return { byteLevel: true };
    case 'ByteFallback':
      return { byteFallback: true };
    case 'Fuse':
      return {};
    case 'Metaspace': {
      const prepends = step.prepend_scheme !== 'never' && step.add_prefix_space !== false;
      return { space: mark(step.replacement), trim: prepends ? 'all' : 'none' };
    }
    case 'Replace':
      return step.content === ' ' && step.pattern?.String ? { space: mark(step.pattern.String) } : undefined;
    case 'Strip':
      if (!fused || step.content !== ' ' || step.stop || (step.start as number) > 1) return undefined;
      return step.start ? { trim: 'one' } : {};
    case 'WordPiece':
      return { continuation: mark(step.prefix), trim: 'one', tidies: step.cleanup !== false };
    case 'BPEDecoder':
      return { wordEnd: mark(step.suffix) };
    default:
      return undefined;
  }
}

function readDecoder({ decoder, model }: TokenizerJson): Decoding {
  const decoding = { ...PLAIN_DECODING };
  let fused = false;
  for (const step of Array.isArray(decoder?.decoders) ? decoder.decoders : [decoder]) {
    const found = step && readStep(step, fused);
    if (!found || (found.space && decoding.space)) {
      const what = step
        ? `a decoder of type ${describe(step.type)} with these settings`
        : 'a tokenizer.json without a decoder';
      throw new BeamkitError(
        'unsupported',
        `beamkit cannot follow ${what}. Give each token's text to new Vocabulary().`,
      );
    }
    Object.assign(decoding, found);
    fused ||= step.type === 'Fuse' || step.type === 'ByteLevel';
  }
  // CLIP's file leaves the ends of words to the code around it.
  if (decoding.byteLevel && model?.end_of_word_suffix) decoding.wordEnd = mark(model.end_of_word_suffix);
  return decoding;
}

function readPieces({ model, added_tokens: added }: TokenizerJson): (string | null)[] {
  const pieces: (string | null)[] = [];
  const put = (id: number, piece: unknown, special = false): void => {
    if (!Number.isInteger(id) || id < 0 || typeof piece !== 'string')
      throw malformed(`it has the token ${describe(piece)} with the id ${describe(id)}`);
    if (id >= MAX_VOCABULARY) throw overLimit('The number of tokens', MAX_VOCABULARY, id + 1);
    while (pieces.length < id) pieces.push(null);
    pieces[id] = special ? null : piece;
  };
  const vocab = model?.vocab;
  if (typeof vocab !== 'object' || vocab === null) throw malformed('it has no model.vocab, so it may be a vocab.json');
  if (Array.isArray(vocab)) for (const [id, entry] of vocab.entries()) put(id, entry?.[0]);
  else for (const piece of Object.keys(vocab)) put(vocab[piece], piece);
  for (const token of Array.isArray(added) ? added : []) {
    const isTimestamp = typeof token?.content === 'string' && TIMESTAMP.test(token.content);
    put(token?.id, isTimestamp ? '' : token?.content, !isTimestamp && token?.special);
  }
  return pieces;
}

function parse(text: string): unknown {
  try {
    // Trimming also drops a byte-order mark.
    return JSON.parse(text.trimStart());
  } catch (cause) {
    throw malformed(`it is not JSON (${(cause as Error).message})`, cause);
  }
}

export function readTokenizer(json: unknown): { pieces: (string | null)[]; decoding: Decoding } {
  if (ArrayBuffer.isView(json)) throw malformed("it is bytes; read the file as text, with 'utf8'");
  const tokenizer: TokenizerJson = Object(typeof json === 'string' ? parse(json) : json);
  return { pieces: readPieces(tokenizer), decoding: readDecoder(tokenizer) };
}
