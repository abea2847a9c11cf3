import type { CtcOptions, ScoreKind, Span, TensorLike } from 'beamkit';
import type { Source } from '../files/source';

/** A recogniser's output, and how to read it. */
export interface Recording {
  options: Pick<CtcOptions, 'labels' | 'blank' | 'wordDelimiter' | 'pieces' | 'silentLabels' | 'input'>;
  lines: { scores: TensorLike; truth?: string }[];
}

export const WORD_MARKS = {
  space: 'A space',
  bar: 'The label |',
  sentencepiece: '▁ at the start of a word',
  wordpiece: '## inside a word',
  none: 'Nothing',
};

export interface OwnFiles {
  scores?: Source;
  labels?: Source;
  input: ScoreKind;
  blank: string;
  wordMark: keyof typeof WORD_MARKS;
}

export interface ReadRequest {
  from: { kind: 'ocr' } | ({ kind: 'files' } & OwnFiles) | { kind: 'audio'; recording?: Recording };
  text: Source;
  arpa?: Source;
  lmUnit: 'word' | 'label';
  hotwords: string;
  beamWidth: number;
  lmWeight: number;
}

export interface Decoding {
  text: string;
  /** Only as many as are drawn. */
  words: Span[];
  wordCount: number;
}

export const METHODS = [
  { key: 'greedy', name: 'Greedy', tone: 'greedy' },
  { key: 'beam', name: 'Beam', tone: 'beam' },
  { key: 'model', name: 'Beam + language model', tone: 'exact' },
] as const;

export interface Line {
  truth?: string;
  frames: number;
  greedy: Decoding;
  beam: Decoding;
  /** Absent when the language model cannot be used. */
  model?: Decoding;
}

export interface ReadResult {
  lines: Line[];
  modelProblem?: string;
  code: string;
}

/** Special labels such as <s> and [UNK], but not bytes such as <0x0A>. */
export const silentAmong = (labels: string[]) => labels.filter((label) => /^(<(?!0x).+>|\[[A-Z]+\])$/.test(label));
