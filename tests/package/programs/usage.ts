// Must compile against the published types. It is never run.
import {
  BeamkitError,
  BeamStepper,
  beamSearch,
  CtcDecoder,
  type ErrorCode,
  Grammar,
  gatherRows,
  generate,
  greedySearch,
  type Hotword,
  labelOptions,
  NgramModel,
  parseLabels,
  type Scorer,
  Vocabulary,
} from 'beamkit';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';

export async function use(scorer: Scorer, pipeline: { task: string }): Promise<unknown[]> {
  const tokens: number[] = beamSearch(new Float32Array(4), { vocabSize: 2, input: 'logits' })[0]?.tokens ?? [];
  const reasons: ('eos' | 'length' | 'stop' | 'loop')[] = (await generate(scorer, { eos: [0] })).map(
    (result) => result.finishReason,
  );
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

export async function useText(scorer: Scorer, tokenizerJson: string): Promise<unknown[]> {
  using vocabulary = Vocabulary.fromTokenizerJson(tokenizerJson);
  using grammar = Grammar.jsonSchema({ type: 'object' }, { order: 'any' });
  const hotwords: Hotword[] = ['a', { text: 'b', weight: 2 }];
  const rules = { hotwords, bannedPhrases: ['c', [1, 2]], required: ['d'], stop: ['\n'] };
  const text: string | undefined = (await generate(scorer, { vocabulary, ...rules }))[0]?.text;
  await generate(scorer, { vocabulary, grammar, eos: 0, beamWidth: 1, draft: { maxTokens: 4 }, loopGuard: true });
  using decoder = new CtcDecoder({ ...labelOptions(parseLabels('<blk>\na')), grammar: /a+/, hotwords });
  const written: string[] = decoder.align([[0, 1]], 'A!').words.map((word) => word.written);
  const facts: [boolean, boolean, number] = [grammar.matches('{}'), decoder.canSpell('a'), decoder.weights.lmWeight];
  // @ts-expect-error: a string could be a pattern or a choice
  decoder.decode([[0, 1]], { grammar: 'a+' });
  return [text, written, facts];
}

export const codeOf = (error: unknown): ErrorCode | null => (error instanceof BeamkitError ? error.code : null);
