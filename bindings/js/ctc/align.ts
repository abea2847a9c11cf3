// Forced alignment: cuts a text into its written words, and feeds the frames as often as the module asks.

import type { CtcDecoder, ScoreKind } from 'beamkit-glue';
import { type Native, native } from '../runtime/module.js';
import { string } from '../runtime/options.js';
import { Message } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import type { Labels } from './labels.js';
import { readTranscripts } from './transcript.js';
import type { Span, Transcript } from './types.js';

export interface AlignedWord extends Span {
  /**
   * The word as the given text has it. `text` is what the labels spell of it. If that is nothing, or the recording
   * lacks the word, `text` is empty, `confidence` is 0, and the word takes the frames between its neighbours.
   */
  written: string;
}

export interface Alignment extends Transcript {
  /** One for each run of characters between white space in the given text. */
  words: AlignedWord[];
}

/** @internal */
export function align(
  decoder: Native<CtcDecoder>,
  labels: Labels,
  scores: unknown,
  text: unknown,
  input: ScoreKind,
): Alignment {
  const rows = labels.frames(scores);
  const wordsOf = (whole: string): string[] => whole.match(labels.spacesAreLiteral ? /.+/gs : /[^\s\x85]+/g) ?? [];
  const written = wordsOf(string(text, 'text'));
  // Word processors curl the apostrophe, and few models do.
  const typed = labels.names.includes('’') ? (text as string) : (text as string).replace(/(?<=\p{L})’(?=\p{L})/gu, "'");
  const sought = wordsOf(labels.compose(typed));

  const job = native().startAlignment(decoder, input, new Message().texts(sought), rows.count);
  try {
    do feedRows(rows, (count, first) => job.push(count, first));
    while (native().endAlignmentPass(job));
    const [found] = readTranscripts(job.finish(), labels.names);
    // Reading right to left needs the direction of the words that have no text too.
    for (const [at, word] of found.words.entries()) Object.assign(word, { written: sought[at] });
    const [alignment] = labels.present([found], rows);
    const words = alignment.words.map((word, at) => Object.assign(word, { written: written[at] }));
    return { ...alignment, words, text: words.flatMap((word) => word.text || []).join(' ') };
  } finally {
    job.delete();
  }
}
