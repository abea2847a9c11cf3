// A beam search through a pipeline, recorded for the tree as it goes.
import type { PreTrainedTokenizer } from '@huggingface/transformers';
import type { Beams } from 'beamkit';
import { type RankedOutput, rankedOutputs } from 'beamkit/transformers';
import { Trace, type TreeNode } from '../tree/trace';
import type { ModelProgress } from './choice';

export interface Search {
  nodes?: TreeNode[];
  /** Best first, and each text once. */
  ranked?: RankedOutput[];
  /** What the model writes on its own. */
  greedy?: RankedOutput;
}
export type SearchProgress = Search & ModelProgress;

/** Searches with `options` and `rules`, and then greedily with `options` alone. */
export async function searchBesideGreedy(
  pipeline: { tokenizer: PreTrainedTokenizer },
  input: unknown,
  options: object,
  rules: object,
  report: (progress: SearchProgress) => void,
): Promise<Required<Search>> {
  // Decoding trims a token that is only a space.
  const trace = new Trace((token) => pipeline.tokenizer.decode([token]) || ' ');
  const { nodes } = trace;
  report({ nodes, activity: 'Reading the input…' });
  function onStep({ beams }: { beams: Beams }) {
    trace.addBeams(beams);
    report({ nodes, activity: `Searching: token ${beams.step}…` });
  }
  const outputs = await rankedOutputs(pipeline, input, { ...options, ...rules, onStep });
  trace.addFinished(outputs);
  // Different tokens can spell the same text.
  const ranked = outputs.filter(({ text }, rank) => outputs.findIndex((output) => output.text === text) === rank);
  report({ nodes, ranked, activity: 'Running greedy search to compare…' });
  const [greedy] = await rankedOutputs(pipeline, input, { ...options, num_beams: 1 });
  return { nodes, ranked, greedy };
}
