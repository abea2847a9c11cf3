// Reads each form that a list of labels comes in, and takes off what a file's format left on them.

import { BeamkitError, describe, typeName } from '../runtime/error.js';
import { MAX_VOCABULARY } from '../runtime/limits.js';
import { type Check, invalid, overLimit, string, strings } from '../runtime/options.js';

/** One label for each column: in order, or as a parsed vocab.json or a Map, from labels to columns or the reverse. */
export type LabelList =
  | readonly string[]
  | Readonly<Record<string, number>>
  | Readonly<Record<number, string>>
  | ReadonlyMap<string, number>
  | ReadonlyMap<number, string>;

/** @internal */
export const badLabels = (message: string): BeamkitError => new BeamkitError('invalid-option', message);

function byColumn(entries: [unknown, unknown][], name: string): string[] {
  const labels = new Array<string>(entries.length);
  for (const [label, column] of entries as [string, number][]) {
    if (!Number.isInteger(column) || column < 0 || column >= entries.length || column in labels) {
      const expected = `a column of its own from 0 to ${entries.length - 1} (merge in added_tokens.json if there is a gap)`;
      throw invalid(`${name}[${describe(label)}]`, expected, column);
    }
    labels[column] = string(label, `Each label of ${name}`);
  }
  return labels;
}

function fromVocabulary(vocabulary: object, name: string): string[] {
  const entries =
    typeName(vocabulary) === 'Map' ? [...(vocabulary as Map<unknown, unknown>)] : Object.entries(vocabulary);
  if (entries.length > 0 && entries.every(([, value]) => typeName(value) === 'Object')) {
    const [language, first] = entries[0];
    if (entries.length === 1) return fromVocabulary(Object(first), `${name}[${describe(language)}]`);
    throw badLabels(
      `${name} has ${entries.length} nested vocabularies, one for each language; pass the model's, such as ${name}[${describe(language)}]`,
    );
  }
  const isReversed = entries.every(([key, value]) => typeof value === 'string' && /^\d+$/.test(String(key)));
  return byColumn(isReversed ? entries.map(([column, label]) => [label, Number(column)]) : entries, name);
}

/** The lines of a file lie together, which tells them from a tokenizer's scattered pieces such as ";\r". */
function withoutLineEnds(labels: string[]): string[] {
  const ended = labels.map((label) => label.endsWith('\r'));
  const lines = labels.slice(ended.indexOf(true), ended.lastIndexOf(true) + 1);
  const isFile = lines.every((line) => line.endsWith('\r')) && lines.some((line) => line !== '\r');
  return isFile ? labels.map((label, column) => (ended[column] ? label.slice(0, -1) : label)) : labels;
}

const STRAY_SPACES = /(?<=\S)[ \t]+$/;

function withoutStraySpaces(labels: string[]): string[] {
  const padded = labels.filter((label) => STRAY_SPACES.test(label));
  return 2 * padded.length > labels.length ? labels.map((label) => label.replace(STRAY_SPACES, '')) : labels;
}

const NUMBERED_LINE = /^(.*?)[ \t]+(-?\d+(?:\.\d+)?(?:e-?\d+)?)$/s;

/** For lines of a label and its id (tokens.txt), or of a piece and its score (SentencePiece's .vocab). */
function withoutNumbers(labels: string[], name: string): string[] {
  const matches = labels.map((label) => NUMBERED_LINE.exec(label));
  const numbered = matches.filter((match) => match !== null);
  if (numbered.length < 2 || 2 * numbered.length <= labels.length) return labels;
  // A line of only white space and a number is the space's.
  const bare = labels.map((label, column) => (matches[column] ? matches[column][1] || ' ' : label));
  if (numbered.every((match) => Number(match[2]) <= 0)) return bare;

  const hasLastNewline = labels.at(-1) === '' && numbered.length === labels.length - 1 && matches[0];
  const isOwnId = matches.every((match, column) => !match || Number(match[2]) === column);
  const entries = bare.map((label, column): [string, number] => [label, Number(matches[column]?.[2] ?? column)]);
  if (hasLastNewline) entries.pop();
  const ids = new Set(entries.map(([, id]) => id));
  if (!isOwnId && !entries.every((_, column) => ids.has(column))) {
    throw badLabels(
      `${name} has lines such as ${describe(numbered[0][0])}, whose numbers are not ids from 0 to ${entries.length - 1}; ` +
        'list the labels alone, one for each column',
    );
  }
  const ordered = byColumn(entries, name);
  // Kaldi and k2 end the file with symbols for building graphs, which have no columns.
  const firstSymbol = ordered.indexOf('#0');
  const hasSymbols = firstSymbol > 0 && ordered.slice(firstSymbol).every((label, i) => label === `#${i}`);
  return hasSymbols ? ordered.slice(0, firstSymbol) : ordered;
}

/** A file's first line is the first label, or comes after a few that the program put before it. */
function withoutByteOrderMark(labels: string[]): string[] {
  const first = labels.slice(0, 8).findIndex((label) => label.startsWith('\ufeff'));
  return first < 0 ? labels : labels.with(first, labels[first].slice(1));
}

/** @internal */
export const checkLabels: Check<string[]> = (value, name) => {
  if (typeof value !== 'object' || value === null) {
    const advice = typeof value === 'string' ? " (parseLabels reads a file's text)" : '';
    throw invalid(name, `an array of strings or a parsed vocab.json${advice}`, value);
  }
  const size = Array.isArray(value) ? value.length : 0;
  if (size > MAX_VOCABULARY) throw overLimit('The number of labels', MAX_VOCABULARY, size);
  const labels = Array.isArray(value)
    ? withoutNumbers(withoutStraySpaces(withoutLineEnds(withoutByteOrderMark(strings(value, name)))), name)
    : fromVocabulary(value, name);
  if (labels.length === 0) throw badLabels(`${name} is empty; give an array of strings or a parsed vocab.json`);
  return labels;
};

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badLabels(`The label file is not valid JSON: ${(error as Error).message}`);
  }
}

/**
 * The labels in the text of a file: JSON (a vocab.json or a list), or one label a line, with or without its id.
 * It adds none, so put in the blank and the space if the file leaves them out, as PaddleOCR's do.
 */
export function parseLabels(fileText: string): string[] {
  const text = string(fileText, 'fileText').replace(/^\ufeff/, '');
  // One U+FFFD may be a label.
  if (text.includes('\0') || (text.match(/\ufffd/g)?.length ?? 0) > 1) {
    throw badLabels('The label file is not UTF-8 text; save it as UTF-8');
  }
  if (/^[ \t]*[[{]\s*"[^\r\n]*"/m.test(text)) return checkLabels(parseJson(text), 'labels');
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(STRAY_SPACES, ''));
  // A line of one space is a label, even at the end.
  const end = lines.findLastIndex((line) => !/^( {2,})?$/.test(line)) + 1;
  return checkLabels(lines.slice(0, end), 'labels');
}
