// transformers' prompt lookup: the core guesses the next tokens from the text so far, and one model call checks them.
import type { GenerateOptions } from '../index.js';
import { decoderSession, invalidOption, unsupported } from './library.js';
import type { Prompt } from './prompt.js';
import type { Job } from './run.js';

export function draftOption({ model, config }: Job, prompt: Prompt, needsEachStep: boolean): GenerateOptions {
  const maxTokens = config.prompt_lookup_num_tokens;
  if (maxTokens == null || maxTokens === 0) return {};
  if (typeof maxTokens !== 'number' || !Number.isInteger(maxTokens) || maxTokens < 0) {
    throw invalidOption(`prompt_lookup_num_tokens must be an integer from 0, not ${maxTokens}`);
  }
  const needs = (what: string) => unsupported(`prompt_lookup_num_tokens needs ${what}`);
  if (model.config.is_encoder_decoder) throw needs('a decoder-only model');
  if (config.num_beams > 1 || config.num_return_sequences > 1) throw needs('one beam and one sequence');
  const state = decoderSession(model).inputNames.find((name) => name.startsWith('past_') && !/(key|value)$/.test(name));
  if (state) throw needs(`a cache that can be cut back, which a recurrent state such as ${state} cannot`);
  // The result is the same without drafts.
  const isPlain = prompt.rows.length === 1 && !needsEachStep && !config.prefix_allowed_tokens_fn;
  return isPlain ? { draft: { maxTokens } } : {};
}
