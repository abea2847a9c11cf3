// Matches a visitor's labels to the columns of their scores. Where the two leave a choice, it asks.
import { type CtcOptions, labelOptions, parseLabels } from 'beamkit';
import { counts } from '../files/clues';
import { type Matrix, rowsOf } from '../files/matrix';
import { isEmpty, textOf } from '../files/source';
import { count, quoted } from '../ui/format';
import { blaming } from '../workers/controls';
import { asProblem, type Problem, ProblemError } from '../workers/protocol';
import { type AlphabetSummary, LABEL_READING, OMISSIONS, type OwnFiles } from './types';

export type Alphabet = Pick<CtcOptions, 'blank' | 'wordDelimiter' | 'pieces' | 'input'> & { labels: string[] };

const WORD_OPTIONS = {
  bar: { wordDelimiter: '|', pieces: undefined },
  sentencepiece: { wordDelimiter: undefined, pieces: 'sentencepiece' },
  wordpiece: { wordDelimiter: undefined, pieces: 'wordpiece' },
  none: { wordDelimiter: null, pieces: null },
  auto: {},
} as const;

const BLANK = '<blank>';
/** Models add a few tokens to those of their vocab.json. More than this is another model's list. */
const MAX_SPECIAL = 4;
const MIN_FRAMES_TO_JUDGE = 10;

const refusal = (at: string, message: string, answers?: Problem['answers']) =>
  new ProblemError({ at, message, answers });

/** The column that wins more than half of the frames, as a blank usually does. */
function dominantColumn(scores: Matrix): number | undefined {
  const wins = new Int32Array(scores.dims[1]);
  for (const row of rowsOf(scores)) wins[row.reduce((best, value, column) => (value > row[best] ? column : best), 0)]++;
  const column = wins.findIndex((frames) => 2 * frames > scores.dims[0]);
  return column >= 0 && scores.dims[0] >= MIN_FRAMES_TO_JUDGE ? column : undefined;
}

const hintOf = (dominant?: number) =>
  dominant === undefined ? '' : ` Column ${dominant} wins most frames, as a blank usually does.`;

async function givenLabels({ labels }: OwnFiles, header?: string[]): Promise<string[]> {
  if (!isEmpty(labels)) return blaming(LABEL_READING, async () => parseLabels(await textOf(labels)));
  if (header && !counts(header)) return header;
  throw refusal(
    'Labels',
    `${header ? 'The header only numbers the columns' : 'The scores have no header'}, so give their “Labels” too.`,
  );
}

function completed(given: string[], columns: number, { omitted }: OwnFiles, hint: string): string[] {
  const missing = columns - given.length;
  if (missing === 0) return given;
  const lists = {
    blankFirst: [BLANK, ...given],
    blankLast: [...given, BLANK],
    space: given.includes(' ') ? [] : [...given, ' '],
    blankAndSpace: given.includes(' ') ? [] : [BLANK, ...given, ' '],
    special: missing > 0 && missing <= MAX_SPECIAL ? [...given, ...Array(missing).fill('<unk>')] : [],
  };
  const fitting = (Object.keys(lists) as (keyof typeof lists)[]).filter((key) => lists[key].length === columns);
  if (omitted !== 'unknown' && fitting.includes(omitted)) return lists[omitted];
  const mismatch = `The list has ${count(given.length, 'label')}, and the scores have ${count(columns, 'column')}.`;
  if (fitting.length === 0) throw refusal(LABEL_READING, `${mismatch} Give one label for each column.`);
  const answers = fitting.map((omitted) => ({ label: OMISSIONS[omitted], change: { omitted } }));
  throw refusal(LABEL_READING, `${mismatch}${hint} Correct the list, or say what it leaves out:`, answers);
}

function withBlank(labels: string[], typed: string, hint: string): Alphabet {
  const last = labels.length - 1;
  const blank = typed.trim() === '' ? undefined : Number(typed);
  if (blank !== undefined && !(Number.isInteger(blank) && blank >= 0 && blank <= last)) {
    throw refusal('Blank column', `Enter a column from 0 to ${last}.`);
  }
  try {
    return labelOptions(labels, blank);
  } catch (error) {
    if (!/^blank /.test(asProblem(error).message)) throw refusal(LABEL_READING, asProblem(error).message);
    if (blank !== undefined)
      throw refusal(
        'Blank column',
        `Column ${blank} is ${quoted(labels[blank])}, and another label is named as the blank. Leave this empty to use that one.`,
      );
    const answers = Object.entries({ first: 0, last }).map(([end, column]) => ({
      label: `The ${end}, ${quoted(labels[column])}`,
      change: { blank: String(column) },
    }));
    throw refusal(LABEL_READING, `No label is named as the blank.${hint} Which column is it?`, answers);
  }
}

function describe({ labels, blank, wordDelimiter, pieces }: Alphabet): string {
  const words = pieces
    ? ' The labels are pieces of words.'
    : wordDelimiter
      ? ` ${quoted(wordDelimiter)} separates words.`
      : '';
  return `${count(labels.length, 'label')}, from ${quoted(labels[0])} to ${quoted(labels[labels.length - 1])}. The blank is column ${blank}.${words}`;
}

export async function readAlphabet(
  files: OwnFiles,
  scores: Matrix,
): Promise<{ alphabet: Alphabet; summary: AlphabetSummary }> {
  const dominant = dominantColumn(scores);
  const labels = completed(await givenLabels(files, scores.labels), scores.dims[1], files, hintOf(dominant));
  const alphabet = { ...withBlank(labels, files.blank, hintOf(dominant)), ...WORD_OPTIONS[files.wordMark] };
  if (files.wordMark === 'bar' && !labels.includes('|')) throw refusal('Words are marked by', 'There is no label “|”.');

  const overridden =
    scores.labels && !counts(scores.labels) && scores.labels.some((name, column) => name !== labels[column]);
  const warnings = [
    overridden && 'These labels are used, and the header of the scores has others.',
    dominant !== undefined && dominant !== alphabet.blank && `Check “Blank column”.${hintOf(dominant)}`,
  ];
  return { alphabet, summary: { description: describe(alphabet), warning: warnings.filter(Boolean).join(' ') } };
}
