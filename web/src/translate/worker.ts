import { pipeline, type TranslationPipeline } from '@huggingface/transformers';
import type { Beams } from 'beamkit';
import { rankedOutputs } from 'beamkit/transformers';
import { loadModel } from '../models/load';
import { Trace } from '../tree/trace';
import { serve } from '../workers/protocol';
import { rememberLast } from '../workers/remember';
import { inputOf, MAX_TOKENS, type TranslateProgress, type TranslateRequest } from './types';

const lastTranslator = rememberLast<TranslationPipeline>((translator) => translator.dispose());

serve(async (request: TranslateRequest, report: (progress: TranslateProgress) => void) => {
  const { model, text, beamWidth, lengthPenalty } = request;
  if (text.trim() === '') throw new Error('Type something to translate.');
  const translator = await lastTranslator([model], () =>
    loadModel(model, report, (name, options) => pipeline('translation', name, options)),
  );
  // Decoding trims a token that is only a space.
  const trace = new Trace((token) => translator.tokenizer.decode([token]) || ' ');
  const { nodes } = trace;
  report({ nodes });

  const options = { max_new_tokens: MAX_TOKENS, length_penalty: lengthPenalty };
  function onStep({ beams }: { beams: Beams }) {
    trace.addBeams(beams);
    report({ nodes });
  }
  const ranked = await rankedOutputs(translator, inputOf(request), { ...options, num_beams: beamWidth, onStep });
  trace.addFinished(ranked);
  report({ nodes, ranked });
  const [greedy] = await rankedOutputs(translator, inputOf(request), { ...options, num_beams: 1 });
  return { nodes, ranked, greedy } satisfies TranslateProgress;
});
