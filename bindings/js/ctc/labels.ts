// Checks a decoder's labels and their conventions, and hands them to the module.

import type { CtcDecoder } from 'beamkit-glue';
import { BeamkitError, describe } from '../runtime/error.js';
import { MAX_VOCABULARY } from '../runtime/limits.js';
import { type Native, native } from '../runtime/module.js';
import { type Check, invalid, overLimit, strings } from '../runtime/options.js';
import { Message } from '../runtime/transfer.js';
import type { CtcOptions } from './types.js';

type Conventions = Partial<Pick<CtcOptions, 'blank' | 'wordDelimiter' | 'pieces' | 'silentLabels'>>;

const badLabels = (message: string): BeamkitError => new BeamkitError('invalid-option', message);

function fromVocabulary(vocabulary: object, name: string): string[] {
  const entries = Object.entries(vocabulary);
  const labels = new Array<string>(entries.length);
  for (const [label, column] of entries) {
    if (!Number.isInteger(column) || column < 0 || column >= entries.length || column in labels) {
      const expected = `a column of its own from 0 to ${entries.length - 1} (merge in added_tokens.json if there is a gap)`;
      throw invalid(`${name}[${describe(label)}]`, expected, column);
    }
    labels[column] = label;
  }
  return labels;
}

export const checkLabels: Check<string[]> = (value, name) => {
  if (typeof value !== 'object' || value === null)
    throw invalid(name, 'an array of strings or a parsed vocab.json', value);
  const size = Array.isArray(value) ? value.length : 0;
  if (size > MAX_VOCABULARY) throw overLimit('The number of labels', MAX_VOCABULARY, size);
  const labels = Array.isArray(value) ? strings(value, name) : fromVocabulary(value, name);
  if (labels.length === 0) throw badLabels(`${name} is empty; give an array of strings or a parsed vocab.json`);
  return labels;
};

function requireStatedConventions(printing: string[], { pieces, wordDelimiter }: Conventions): void {
  const piece = printing.find((label) => label !== wordDelimiter && /^(▁|##[^#])/.test(label));
  if (piece !== undefined && pieces === undefined) {
    const kind = piece.startsWith('▁') ? 'sentencepiece' : 'wordpiece';
    throw badLabels(
      `The label ${describe(piece)} looks like a word piece; set pieces: '${kind}', or pieces: null to print it as it is`,
    );
  }
  if (!pieces && wordDelimiter === undefined && printing.includes('|') && !printing.includes(' ')) {
    throw badLabels(
      "The labels have '|' and no space; set wordDelimiter: '|', or wordDelimiter: null to print it as it is",
    );
  }
}

export function createDecoder(labels: string[], conventions: Conventions): Native<CtcDecoder> {
  const { blank, wordDelimiter, pieces, silentLabels } = conventions;
  if (blank === undefined || blank >= labels.length) {
    const advice = 'usually the first or the last; add a label for it if the list has none';
    throw invalid('blank', `the blank's column, from 0 to ${labels.length - 1} (${advice})`, blank);
  }
  const silent = new Set(silentLabels);
  const prints = (label: string, column: number): boolean => column !== blank && !silent.has(label);
  requireStatedConventions(labels.filter(prints), conventions);
  const delimiter = labels.findIndex(
    (label, column) => label === wordDelimiter && label !== '' && prints(label, column),
  );
  // A space is the default, so naming it is never a mistake where pieces mark the words.
  if (typeof wordDelimiter === 'string' && delimiter < 0 && !(wordDelimiter === ' ' && pieces)) {
    throw invalid('wordDelimiter', 'one of the labels, and neither the blank nor silent', wordDelimiter);
  }
  const message = new Message();
  return native().createCtcDecoder(message.texts(labels), {
    blank,
    delimiter,
    literalSpaces: wordDelimiter === null,
    pieces: native().Pieces[pieces === null ? 'literal' : (pieces ?? 'plain')],
    silent: message.tokens(
      silent.size === 0 ? [] : labels.flatMap((label, column) => (silent.has(label) ? column : [])),
    ),
  });
}

const COMBINING = /[\p{M}\u1160-\u11ff]/gu;

/** Returns a function that composes a text's accents, as macOS leaves them apart, unless they are labels themselves. */
export function composerFor(labels: readonly string[]): (text: string) => string {
  const marks = new Set(labels.join('').match(COMBINING));
  return (text) => (text.match(COMBINING)?.some((mark) => !marks.has(mark)) ? text.normalize('NFC') : text);
}
