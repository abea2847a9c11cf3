import type { Download, ModelChoice } from '../models/load';
import type { TreeNode } from '../tree/trace';

export const MAX_TOKENS = 128;

export interface TranslateRequest {
  model: ModelChoice;
  /** What T5 must be told. Models of one language pair need none. */
  instruction: string;
  text: string;
  beamWidth: number;
  lengthPenalty: number;
}

export const takesInstruction = ({ name }: ModelChoice) => /t5/i.test(name);
export const inputOf = ({ model, instruction, text }: TranslateRequest) =>
  takesInstruction(model) ? `${instruction.trim()} ${text}` : text;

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
