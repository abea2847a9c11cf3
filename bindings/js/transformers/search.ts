// The beam search that stands in for `generate`.
import { type Beams, type GenerateOptions, type Generation, generateBatch } from '../index.js';
import { Decoder } from './decoder.js';
import { type Call, type GenerationConfig, type Model, unsupported } from './library.js';
import { Output } from './output.js';
import { extraProcessors, ProcessorChain } from './processors.js';
import { refuseUnsupported, searchOptions } from './settings.js';
import { StableStream } from './stream.js';

function checkRowCount(config: GenerationConfig, call: Call, inputCount: number): void {
  if (call.streamer && inputCount > 1) throw unsupported('A streamer can follow the beam search of only one input');
  // Whisper's timestamp loop and word alignment, in Transformers.js, read the first row and take it for unpadded.
  const readsOneRow = config.return_token_timestamps || (config.return_timestamps && !call.max_new_tokens);
  if (readsOneRow && inputCount * config.num_return_sequences > 1) {
    throw unsupported('return_timestamps works with one sequence of one input: leave out num_return_sequences');
  }
}

/** Each input's hypotheses, and the same in the form that `generate` returns. */
export async function search(
  model: Model,
  config: GenerationConfig,
  call: Call,
): Promise<{ results: Generation[][]; output: unknown }> {
  refuseUnsupported(config, call);
  (config.signal as AbortSignal | undefined)?.throwIfAborted?.();
  const decoder = await Decoder.start(model, config, call);
  const { promptIds } = decoder;
  const [inputCount, promptLength] = promptIds.dims;
  checkRowCount(config, call, inputCount);
  const prompts = decoder.prompts();

  const output = new Output(config, promptIds);
  const allOptions = searchOptions(model, config, call, promptLength);
  const extra = extraProcessors(config, call, promptLength);
  const chain =
    extra.length > 0 || output.needsScores
      ? new ProcessorChain(model, config, allOptions, promptIds, extra)
      : undefined;
  const options: GenerateOptions = { ...(chain?.options ?? allOptions) };

  const stream = call.streamer && new StableStream(call.streamer, promptIds.tolist());
  if (stream) {
    options.onStep = (progress) => {
      stream.advance(progress.stable[0]);
      allOptions.onStep?.(progress);
    };
  }

  async function score(beams: Beams) {
    const outputs = await decoder.forward(beams);
    const scores = chain ? chain.apply(beams, outputs.logits) : outputs.logits;
    output.addStep(outputs, scores);
    return scores;
  }

  try {
    let results = await generateBatch(score, prompts, options);
    if (chain) results = results.map((list) => list.map((generation) => chain.withModelLogProbs(generation)));
    stream?.finish(results[0][0].tokens);
    return { results, output: output.build(results) };
  } finally {
    decoder.dispose();
  }
}
