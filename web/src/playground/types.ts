import type { BeamOptions, Hypothesis, ScoreKind } from 'beamkit';
import type { Source } from '../files/source';
import type { TreeNode } from '../tree/trace';

export interface SearchRequest {
  beamWidth: number;
  lengthPenalty: number;
  selection: NonNullable<BeamOptions['selection']>;
  input: ScoreKind;
  /** Without one, the small model is searched. */
  matrix?: Source;
  transitions?: Source;
}

/** One search, whether of a matrix or of the model. */
export interface Searches {
  /** Forbidden transitions can lead these two into a dead end. */
  greedy?: Hypothesis;
  beam?: Hypothesis;
  exact: Hypothesis;
  nodes: TreeNode[];
  /** The probabilities of the drawn steps. */
  rows: ArrayLike<number>[];
  steps: number;
  labels: string[];
  stepNames?: string[];
  /** Whether sums are log-probabilities. */
  probabilities: boolean;
  code: string;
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
export interface SearchResult extends Pick<Searches, 'nodes' | 'steps' | 'stepNames' | 'probabilities' | 'code'> {
  greedy?: Path;
  beam?: Path;
  exact: Path;
  heat: HeatRow[];
  vocabSize: number;
}
