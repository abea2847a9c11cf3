import { isPipeline, supportedModel } from './compatibility.js';
import { hookCtcPipeline, isCtcPipeline } from './ctc/pipeline.js';
import { enabledModels, hookModel } from './hook.js';
import { hookPipeline, shareTokenizer } from './pipeline.js';
import type { WithBeamSearch } from './types.js';

export { ctcLabels } from './ctc/labels.js';
export { type RankedOutput, rankedOutputs } from './ranked-outputs.js';
export type { SearchOptions, SpeechOptions, SpeechOutput, TimedText, WithBeamSearch } from './types.js';

/** Makes `num_beams` and its companions work on a Transformers.js pipeline or model. Returns it. */
export function enableBeamSearch<T>(pipelineOrModel: T): WithBeamSearch<T> {
  if (isCtcPipeline(pipelineOrModel)) {
    hookCtcPipeline(pipelineOrModel);
  } else {
    const model = supportedModel(pipelineOrModel);
    hookModel(model);
    enabledModels.add(model);
    if (isPipeline(pipelineOrModel)) {
      shareTokenizer(pipelineOrModel);
      hookPipeline(pipelineOrModel);
    }
  }
  return pipelineOrModel as WithBeamSearch<T>;
}
