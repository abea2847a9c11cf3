import type { LmWeights, Span } from 'beamkit';
import type { Preview } from '../files/matrix';
import type { Source } from '../files/source';
import type { Program } from '../ui/program';
import type { Problem } from '../workers/protocol';
import type { SampleName } from './samples';

export const WORD_MARKS = {
  auto: 'What the labels suggest',
  bar: 'The label |',
  sentencepiece: '▁ at the start of a word',
  wordpiece: '## inside a word',
  none: 'Nothing',
};

/** What a list of labels may leave out. */
export const OMISSIONS = {
  unknown: 'Not known yet',
  blankFirst: 'The blank, in the first column',
  blankLast: 'The blank, in the last column',
  space: 'A space, in the last column',
  blankAndSpace: 'The blank first and a space last',
  special: 'Special tokens, at the end',
};

export interface OwnFiles {
  scores: Source;
  labels: Source;
  /** Empty: the label that is named as one. */
  blank: string;
  omitted: keyof typeof OMISSIONS;
  wordMark: keyof typeof WORD_MARKS;
}

export const LM_UNITS = { word: 'Words', label: 'Characters or labels' };

export interface SearchSettings {
  beamWidth: number;
  hotwords: string;
  pattern: string;
  /** Weights that are not set are the package's defaults for the labels. */
  model?: {
    text: Source;
    isSample: boolean;
    arpa?: Source;
    lmUnit: keyof typeof LM_UNITS;
    weights: Partial<LmWeights>;
  };
}

export interface ReadRequest {
  from: SampleName | OwnFiles;
  search: SearchSettings;
}

/** Each method's name, and the colour that it has on the page. */
export const TONES = {
  Greedy: 'greedy',
  Beam: 'beam',
  'Beam + bonuses': 'bonus',
  'Beam + language model': 'exact',
  'Beam + pattern': 'pattern',
};
export type MethodName = keyof typeof TONES;

export interface Decoding {
  method: MethodName;
  /** Absent when no text fits the pattern. */
  text?: string;
  /** Only as many as are drawn. */
  words: Span[];
  wordCount: number;
}

export interface Line {
  truth?: string;
  /** The line's length, and its words' spans, are in this unit. */
  unit: 'frame' | 'second';
  length: number;
  /** Greedy search comes first. */
  decodings: Decoding[];
}

/** The place for a problem with the labels. */
export const LABEL_READING = 'Labels as read';

/** The labels in use, in words. */
export interface AlphabetSummary {
  description: string;
  warning?: string;
}

export interface ReadResult {
  lines?: Line[];
  program?: Program;
  /** The language model's weights in force. */
  weights?: LmWeights;
  /** With one, the methods that it does not touch still have their lines. */
  problem?: Problem;
  preview?: Preview;
  alphabet?: AlphabetSummary;
}
