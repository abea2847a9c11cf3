// Checks a decoder's labels and their conventions, and hands them to the module.

import type { CtcDecoder } from 'beamkit-glue';
import { BeamkitError, describe } from '../runtime/error.js';
import { type Native, native } from '../runtime/module.js';
import { integer, invalid, oneOf, string, strings } from '../runtime/options.js';
import { Message } from '../runtime/transfer.js';
import { type Rows, readRows } from '../scores/scores.js';
import { composerFor } from './compose.js';
import {
  checkBlank,
  findPieces,
  hasBarForSpace,
  isSpaceName,
  type LabelOptions,
  type Pieces,
  silenceTest,
} from './label-conventions.js';
import { badLabels, checkLabels } from './label-list.js';
import { toReadingOrder, toSearchOrder } from './right-to-left.js';
import type { Transcript } from './types.js';

export const labelChecks = {
  labels: checkLabels,
  blank: integer(0, Number.MAX_VALUE),
  wordDelimiter: (value: unknown, name: string) => (value === null ? null : string(value, name)),
  pieces: oneOf('sentencepiece', 'wordpiece', 'bytelevel', 'wordend', 'subword-nmt', null),
  silentLabels: strings,
  direction: oneOf('ltr', 'rtl'),
};

type Conventions = Partial<Omit<LabelOptions, 'labels'>> & { labels?: string[] };

/** Marks that could also be ordinary characters must be stated. */
function piecesOf(printing: string[], { pieces, wordDelimiter }: Conventions): Pieces | null | undefined {
  const found = pieces === undefined ? findPieces(printing.filter((label) => label !== wordDelimiter)) : undefined;
  if (found?.pieces === 'sentencepiece' || found?.pieces === 'wordpiece') {
    throw badLabels(
      `The label ${describe(found.example)} looks like a word piece; set pieces: '${found.pieces}', or pieces: null to print it as it is`,
    );
  }
  if (!pieces && !found && wordDelimiter === undefined && hasBarForSpace(printing)) {
    throw badLabels(
      "The labels have '|' and no space; set wordDelimiter: '|', or wordDelimiter: null to print it as it is",
    );
  }
  return found?.pieces ?? pieces;
}

/** A decoder's labels, and the way between its users' texts and frames and those of the search. */
export class Labels {
  readonly names: readonly string[];
  /** Whether the frames are searched from the last to the first. */
  readonly backwards: boolean;
  /** Whether a space is a character like any other, so that a text is one word. */
  readonly spacesAreLiteral: boolean;
  readonly #compose: (text: string) => string;
  readonly #blank: number;
  readonly #delimiter: number;
  readonly #silent: number[];
  readonly #pieces: Pieces | 'literal' | 'plain';
  readonly #hasNoDelimiter: boolean;

  constructor(options: Conventions) {
    const { wordDelimiter, direction } = options;
    const names = options.labels ?? checkLabels(undefined, 'labels');
    const blank = checkBlank(names, options.blank);
    const isSilent = silenceTest(options);
    const prints = names.map((label, column) => column !== blank && label !== '' && !isSilent(label));
    const printing = names.filter((_, column) => prints[column]);
    const pieces = piecesOf(printing, options);

    const isDelimiter = (label: string): boolean =>
      label === wordDelimiter ||
      (pieces !== null && [undefined, ' '].includes(wordDelimiter as string) && isSpaceName(label));
    this.#delimiter = names.findIndex((label, column) => prints[column] && isDelimiter(label));
    // A space is the default, so naming it is never a mistake where pieces mark the words.
    if (typeof wordDelimiter === 'string' && this.#delimiter < 0 && !(wordDelimiter === ' ' && pieces)) {
      throw invalid('wordDelimiter', 'one of the labels, and neither the blank nor silent', wordDelimiter);
    }
    this.backwards = direction === 'rtl';
    if (this.backwards && (pieces || printing.some((label) => /^<0x..>$/.test(label)))) {
      throw new BeamkitError('unsupported', "direction: 'rtl' needs labels that are characters, not pieces or bytes");
    }
    this.names = names;
    this.spacesAreLiteral = wordDelimiter === null && !pieces && printing.includes(' ');
    this.#compose = composerFor(printing);
    this.#blank = blank;
    this.#silent = names.flatMap((_, column) => (prints[column] ? [] : column));
    this.#pieces = pieces === null ? 'literal' : (pieces ?? 'plain');
    this.#hasNoDelimiter = wordDelimiter === null;
  }

  createDecoder(): Native<CtcDecoder> {
    const message = new Message();
    return native().createCtcDecoder(message.texts(this.names), {
      blank: this.#blank,
      delimiter: this.#delimiter,
      literalSpaces: this.#hasNoDelimiter,
      pieces: native().Pieces[this.#pieces === 'subword-nmt' ? 'subwordNmt' : this.#pieces],
      silent: message.tokens(this.#silent),
    });
  }

  /** A user's text as the search would spell it. */
  readonly compose = (text: string): string =>
    this.backwards ? toSearchOrder(this.#compose(text)) : this.#compose(text);

  frames(scores: unknown): Rows {
    const source = 'the number of labels, which needs one for every column including the blank, is';
    const rows = readRows(scores, this.names.length, 'steps', source);
    return this.backwards ? { ...rows, backwards: true } : rows;
  }

  /** The search's results as a user reads them. */
  present(transcripts: Transcript[], rows: Rows): Transcript[] {
    return this.backwards ? transcripts.map((transcript) => toReadingOrder(transcript, rows.count)) : transcripts;
  }

  /** For what must meet the text in reading order as the frames come. */
  requireLeftToRight(feature: 'stream' | 'grammar'): void {
    if (this.backwards) throw new BeamkitError('unsupported', `A ${feature} cannot be used with direction: 'rtl'`);
  }
}
