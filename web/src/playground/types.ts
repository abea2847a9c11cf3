import type { BeamOptions, Hypothesis } from 'beamkit';
import type { Preview } from '../files/matrix';
import type { Source } from '../files/source';
import type { TreeNode } from '../tree/trace';
import type { Program } from '../ui/program';
import type { Problem } from '../workers/protocol';
import type { Preset } from './presets';

export type TableName = 'matrix' | 'transitions' | 'startScores';

export interface SearchRequest {
  preset: Preset;
  beamWidth: number;
  lengthPenalty: number;
  selection: NonNullable<BeamOptions['selection']>;
  /** Without a matrix, the small model is searched. */
  tables: Partial<Record<TableName, Source>>;
}

/** One search, whether of a matrix or of the model. */
export interface Searches {
  /** Forbidden transitions can lead these two into a dead end, and then they are empty. */
  greedy: Hypothesis[];
  beam: Hypothesis[];
  exact: Hypothesis;
  nodes: TreeNode[];
  /** The probabilities of the drawn steps. */
  rows: ArrayLike<number>[];
  steps: number;
  labels: string[];
  stepNames?: string[];
  /** Whether sums are log-probabilities. */
  probabilities: boolean;
  program: Program;
}

/** A hypothesis with only as many tokens as are drawn. */
export interface Path extends Pick<Hypothesis, 'tokens' | 'score' | 'logProb'> {
  words: string[];
  length: number;
}

export interface HeatRow {
  token: number;
  label: string;
  values: number[];
}

/** What the page draws, which is small however large the input. */
export interface SearchResult extends Pick<Searches, 'nodes' | 'steps' | 'stepNames' | 'probabilities' | 'program'> {
  greedy?: Path;
  beam: Path[];
  exact: Path;
  heat: HeatRow[];
  vocabSize: number;
}

export interface SearchReply {
  previews: Partial<Record<TableName, Preview>>;
  search?: SearchResult;
  problem?: Problem;
}
