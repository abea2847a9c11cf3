// Turns the arguments of a `generate` call into the core's options, and refuses what would be ignored.
import { BeamkitError, fromGenerationConfig, type GenerateOptions } from '../index.js';
import { type Call, type GenerationConfig, type Model, unsupported } from './library.js';

/** beamkit's options that have no name in transformers. */
const OWN_OPTIONS = ['beamThreshold', 'patience', 'allowed', 'required', 'signal', 'onStep'];

/** Settings that Transformers.js would drop or ignore even with one beam. */
const CONSTRAINTS = ['force_words_ids', 'sequence_bias', 'prefix_allowed_tokens_fn'];

const TRANSFORMERS_NAMES = {
  beamWidth: 'num_beams',
  nBest: 'num_return_sequences',
  maxTokens: 'max_new_tokens',
  minTokens: 'min_new_tokens',
  lengthPenalty: 'length_penalty',
  earlyStopping: 'early_stopping',
  repetitionPenalty: 'repetition_penalty',
  noRepeatNgramSize: 'no_repeat_ngram_size',
  bannedTokens: 'suppress_tokens',
  bannedPhrases: 'bad_words_ids',
  bannedAtStart: 'begin_suppress_tokens',
  bias: 'sequence_bias',
  forcedPrefix: 'forced_bos_token_id',
  forcedEos: 'forced_eos_token_id',
  renormalize: 'renormalize_logits',
  diversity: 'num_beam_groups',
  sampling: 'do_sample',
};

/** Other settings that Transformers.js drops from a call, and that `fromGenerationConfig` must see to refuse. */
const DROPPED = ['min_p', 'top_h', 'stop_strings', 'token_healing', 'dola_layers', 'watermarking_config'];

/** Arguments of Python's `generate` that concern the model and not the search, and that are not implemented. */
const NOT_IMPLEMENTED = [
  'past_key_values',
  'output_hidden_states',
  'output_logits',
  'assistant_model',
  'negative_prompt_ids',
  'prompt_ids',
  'condition_on_prev_tokens',
  'compression_ratio_threshold',
  'logprob_threshold',
  'no_speech_threshold',
];

const DEFAULT_LENGTH = 20;

const isSet = (value: unknown) => value !== undefined && value !== null && value !== false;

/** The model's defaults under the call's settings, including those that Transformers.js has no field for. */
export function callConfig(model: Model, call: Call): GenerationConfig {
  const config = model._prepare_generation_config(call.generation_config, call);
  for (const name of [...OWN_OPTIONS, ...CONSTRAINTS, ...DROPPED, ...NOT_IMPLEMENTED]) {
    if (call[name] !== undefined) config[name] = call[name];
  }
  config.num_beams ??= 1;
  config.num_return_sequences ??= 1;
  for (const [name, replacement] of Object.entries(TRANSFORMERS_NAMES)) {
    if (call[name] === undefined) continue;
    throw new BeamkitError('invalid-option', `In a Transformers.js call, ${name} is called ${replacement}`);
  }
  return config;
}

/** Whether a call asks for more than the greedy search and plain sampling of Transformers.js. */
export function needsSearch(config: GenerationConfig): boolean {
  const counts = [config.num_beams, config.num_return_sequences, config.num_beam_groups ?? 1];
  return counts.some((count) => count !== 1) || [...OWN_OPTIONS, ...CONSTRAINTS].some((name) => isSet(config[name]));
}

export function refuseUnsupported(config: GenerationConfig, call: Call): void {
  const name = NOT_IMPLEMENTED.find((name) => isSet(config[name]));
  if (name) throw unsupported(`${name} is not supported in a beam search`);
  const criteria = call.stopping_criteria as Iterable<unknown> | null | undefined;
  if (criteria && (!(Symbol.iterator in criteria) || [...criteria].length > 0)) {
    throw unsupported('stopping_criteria is not supported in a beam search: interrupt one with signal');
  }
}

export function searchOptions(model: Model, config: GenerationConfig, call: Call, promptLength: number) {
  // Timestamps are left to a processor.
  const settings: Record<string, unknown> = { ...config, return_timestamps: false };
  if (config.temperature === 0) settings.do_sample = false;
  // Python counts its default length from the end of the prompt.
  const sources = [call, call.generation_config, model.generation_config, model.config];
  if (config.max_length === DEFAULT_LENGTH && !sources.some((source) => isSet(source?.max_length))) {
    settings.max_new_tokens ??= DEFAULT_LENGTH;
  }

  const options: GenerateOptions = { ...fromGenerationConfig(settings, { promptLength }), input: 'logits' };
  const own = Object.fromEntries(OWN_OPTIONS.filter((name) => isSet(config[name])).map((name) => [name, config[name]]));
  const allowedTokens = config.prefix_allowed_tokens_fn as ((item: number, sequence: number[]) => number[]) | undefined;
  if (allowedTokens) options.allowed = (sequence, item) => allowedTokens(item, sequence);
  for (const [name, synonym] of Object.entries({ allowed: 'prefix_allowed_tokens_fn', required: 'force_words_ids' })) {
    if (name in own && isSet(config[synonym])) {
      throw new BeamkitError('invalid-option', `${name} and ${synonym} cannot be combined`);
    }
  }
  return { ...options, ...own } as GenerateOptions;
}
