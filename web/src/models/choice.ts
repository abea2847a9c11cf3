import { literal } from '../ui/program';

export const WEIGHTS = { q8: '8-bit', fp32: '32-bit' };

export interface ModelChoice {
  /** A name on the Hugging Face hub, or the path of a folder on this site. */
  model: string;
  dtype: keyof typeof WEIGHTS;
}

export interface ModelProgress {
  download?: { loaded: number; total: number };
  /** What the model is doing, once it is loaded. */
  activity?: string;
}

export const idOf = ({ model }: ModelChoice) => model.trim().replace(/^https:\/\/huggingface\.co\/|\/$/g, '');
export const isFolder = (choice: ModelChoice) => /^\/[^/]/.test(idOf(choice));

/** The code that loads the same model in Node. */
export function pipelineCode(task: string, choice: ModelChoice): string {
  const call = (id: string) => `await pipeline('${task}', ${literal(id)}, { dtype: '${choice.dtype}' })`;
  return call(isFolder(choice) ? `.${idOf(choice)}` : idOf(choice));
}
