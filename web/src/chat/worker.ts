import { AutoModelForCausalLM } from '@huggingface/transformers';
import { pipelineLoader, runFailure } from '../models/load';
import { type Search, type SearchProgress, searchBesideGreedy } from '../models/search';
import { ProblemError, serve } from '../workers/protocol';
import { type ChatRequest, OPTIONS } from './request';
import { grammarOf, type Verdict, verdictOn } from './schema';

export interface Answers extends Search {
  verdicts?: { free: Verdict; guided: Verdict };
}

const load = pipelineLoader({ task: 'text-generation', models: AutoModelForCausalLM, description: 'a chat model' });

serve(async (request: ChatRequest, report: (progress: SearchProgress) => void): Promise<Answers> => {
  const { prompt, schema, beamWidth } = request;
  if (prompt.trim() === '') throw new ProblemError({ message: 'Type a prompt first.', at: 'Prompt' });
  using grammar = await grammarOf(schema);
  const chat = await load(request, report);
  if (!chat.tokenizer.chat_template)
    throw new ProblemError({ message: 'This model has no chat template. Choose an “Instruct” model.', at: 'Model' });
  try {
    const search = await searchBesideGreedy(
      chat,
      [{ role: 'user', content: prompt }],
      OPTIONS,
      { num_beams: beamWidth, grammar },
      report,
    );
    const verdicts = {
      free: await verdictOn(search.greedy.text, schema),
      guided: await verdictOn(search.ranked[0].text, schema),
    };
    return { ...search, verdicts };
  } catch (error) {
    throw runFailure(error, { grammar: 'JSON Schema' });
  }
});
