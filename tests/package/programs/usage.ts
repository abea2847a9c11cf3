// Must compile against the published types. It is never run.
import {
  BeamkitError,
  BeamStepper,
  beamSearch,
  CtcDecoder,
  type ErrorCode,
  gatherRows,
  generate,
  greedySearch,
  NgramModel,
  type Scorer,
} from 'beamkit';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';

export async function use(scorer: Scorer, pipeline: { task: string }): Promise<unknown[]> {
  const tokens: number[] = beamSearch(new Float32Array(4), { vocabSize: 2, input: 'logits' })[0]?.tokens ?? [];
  const reasons: ('eos' | 'length')[] = (await generate(scorer, { eos: [0] })).map((result) => result.finishReason);
  using stepper = new BeamStepper([new BigInt64Array(1)]);
  const cache: Float32Array = gatherRows(new Float32Array(2), 1, stepper.beams.parents);
  using model = NgramModel.fromText('a b', { order: 2 });
  using decoder = new CtcDecoder({ labels: ['_', 'a'], blank: 0, languageModel: model });
  using stream = decoder.stream({ beamWidth: 8 });
  const pending: string = stream.push([[0.5, 0.5]]).pending;
  const texts: string[] = (await rankedOutputs(enableBeamSearch(pipeline), 'hi')).map((output) => output.text);
  // @ts-expect-error: not a kind of score
  greedySearch([[1]], { input: 'odds' });
  // @ts-expect-error: not scores
  greedySearch(1);
  return [tokens, reasons, cache, pending, texts];
}

export const codeOf = (error: unknown): ErrorCode | null => (error instanceof BeamkitError ? error.code : null);
