import { AutoModelForSeq2SeqLM } from '@huggingface/transformers';
import { pipelineLoader, runFailure } from '../models/load';
import { type SearchProgress, searchBesideGreedy } from '../models/search';
import { phrasesIn, quoted } from '../ui/format';
import { isDeadEnd } from '../workers/dead-end';
import { ProblemError, serve } from '../workers/protocol';
import { inputOf, optionsOf, rulesOf, type TranslateRequest } from './request';

const CONTROLS = { required: 'Required words', bannedPhrases: 'Banned words' };
const load = pipelineLoader({ task: 'translation', models: AutoModelForSeq2SeqLM, description: 'a translation model' });

serve(async (request: TranslateRequest, report: (progress: SearchProgress) => void) => {
  if (request.text.trim() === '') throw new ProblemError({ message: 'Type something to translate.', at: 'Text' });
  const banned = phrasesIn(request.banned.toLowerCase());
  const both = phrasesIn(request.required).find((phrase) => banned.includes(phrase.toLowerCase()));
  if (both)
    throw new ProblemError({ message: `${quoted(both)} is both required and banned.`, at: CONTROLS.bannedPhrases });
  const translator = await load(request, report);
  try {
    return await searchBesideGreedy(translator, inputOf(request), optionsOf(request), rulesOf(request), report);
  } catch (error) {
    if (isDeadEnd(error))
      throw new ProblemError({
        message: 'No translation keeps to these words. Require or ban fewer, or widen the beam.',
      });
    throw runFailure(error, CONTROLS);
  }
});
