import { parseJson } from '../files/json';
import { type Matrix, readMatrix } from '../files/matrix';
import { textOf } from '../files/source';
import { count, shorten } from '../ui/format';
import { rememberLast } from '../workers/remember';
import { SAMPLE_LABELS, sampleLines } from './samples';
import { type OwnFiles, type Recording, silentAmong } from './types';

export const OCR: Recording = {
  options: { labels: SAMPLE_LABELS, blank: 0, input: 'probs' },
  lines: sampleLines('prose'),
};

const WORD_OPTIONS = {
  space: {},
  bar: { wordDelimiter: '|' },
  sentencepiece: { pieces: 'sentencepiece' },
  wordpiece: { pieces: 'wordpiece' },
  none: { wordDelimiter: null, pieces: null },
} as const;

const lastMatrix = rememberLast<Matrix>();

/** A JSON list, a vocab.json, or one label a line. */
function readLabels(text: string): string[] {
  if (!/^\s*[[{]\s*["'][^\r\n]/.test(text)) return text.replace(/(\r\n?|\n)+$/, '').split(/\r\n?|\n/);
  const parsed = parseJson(text) as object;
  if (Array.isArray(parsed)) return parsed.map(String);
  const entries = Object.entries(parsed).sort((a, b) => a[1] - b[1]);
  if (entries.some(([, column], i) => column !== i))
    throw new Error('The labels must be numbered 0, 1, 2, … with no gaps.');
  return entries.map(([label]) => label);
}

export async function readRecording(files: OwnFiles): Promise<Recording | undefined> {
  const { scores: source, input } = files;
  if (!source) return undefined;
  const scores = await lastMatrix([source.id, input], async () => readMatrix(await textOf(source), input));
  const given = files.labels ? readLabels(await textOf(files.labels)) : scores.labels;
  if (!given) throw new Error(`${source.name} has no header, so open a file of labels too.`);

  const columns = scores.dims[1];
  const blank = /^\s*\d+\s*$/.test(files.blank) ? Number(files.blank) : columns;
  if (blank >= columns) {
    const [first, last] = [given[0], given[given.length - 1]].map((label) => shorten(label, 12));
    throw new Error(`Enter the blank’s column, from 0 to ${columns - 1}. The labels run from “${first}” to “${last}”.`);
  }
  // Many alphabet files leave the blank out.
  const labels = given.length === columns - 1 ? given.toSpliced(blank, 0, '') : given;
  if (labels.length !== columns)
    throw new Error(`There are ${count(given.length, 'label')} for ${count(columns, 'column')} of scores.`);
  const silentLabels = silentAmong(labels.toSpliced(blank, 1));
  return { options: { labels, blank, input, silentLabels, ...WORD_OPTIONS[files.wordMark] }, lines: [{ scores }] };
}
