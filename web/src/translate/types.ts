import type { Download, ModelChoice } from '../models/load';
import type { TreeNode } from '../tree/trace';

/** T5 takes its instruction from the task's name. Models of one language pair ignore it. */
export const TASK = 'translation_en_to_de';
export const MAX_TOKENS = 128;

export interface TranslateRequest {
  model: ModelChoice;
  text: string;
  beamWidth: number;
  lengthPenalty: number;
}

export interface Translation {
  text: string;
  tokens: number[];
  score: number;
  logProb: number;
  finishReason: 'eos' | 'length';
}

export interface TranslateProgress {
  download?: Download;
  nodes?: TreeNode[];
  greedy?: Translation;
  ranked?: Translation[];
}
