// Translates Hugging Face's generation_config.json into GenerateOptions.
import { BeamkitError, describe } from '../runtime/error.js';
import { MAX_STEPS } from '../runtime/limits.js';
import { integer, invalid, optionsOf } from '../runtime/options.js';
import { readOptions } from './options.js';
import type { GenerateOptions } from './types.js';

type Config = Record<string, unknown>;

/** Settings that only change their name, each with the value that is the default on both sides. */
const RENAMED: [key: string, option: keyof GenerateOptions, neutral?: unknown][] = [
  ['eos_token_id', 'eos'],
  ['length_penalty', 'lengthPenalty', 1],
  ['early_stopping', 'earlyStopping', false],
  ['repetition_penalty', 'repetitionPenalty', 1],
  ['no_repeat_ngram_size', 'noRepeatNgramSize', 0],
  ['suppress_tokens', 'bannedTokens'],
  ['begin_suppress_tokens', 'bannedAtStart'],
  ['sequence_bias', 'bias'],
  ['renormalize_logits', 'renormalize', false],
];

/** Settings that change transformers' output and that beamkit lacks, each with the value that switches it off. */
const LACKING = {
  guidance_scale: 1,
  penalty_alpha: 0,
  encoder_repetition_penalty: 1,
  encoder_no_repeat_ngram_size: 0,
  remove_invalid_values: false,
  token_healing: false,
  return_timestamps: false,
  exponential_decay_length_penalty: null,
  dola_layers: null,
  constraints: null,
  stop_strings: null,
  max_time: null,
  watermarking_config: null,
};
const LACKING_WHEN_SAMPLING = { typical_p: 1, top_h: null, epsilon_cutoff: 0, eta_cutoff: 0 };

/** transformers' own default. */
const DEFAULT_TOP_K = 50;
const length = integer(0, Number.MAX_SAFE_INTEGER);
const readConfigOptions = optionsOf({ promptLength: integer(0, MAX_STEPS) });

const isSet = (value: unknown): boolean => value != null && !(Array.isArray(value) && value.length === 0);
const unsupported = (key: string, value: unknown): BeamkitError =>
  new BeamkitError('unsupported', `beamkit cannot honour ${key}, which is ${describe(value)}`);

function rejectLacking(config: Config): void {
  // Whisper builds its prompt from forced_decoder_ids, and the prompt is the caller's.
  const forced = 'no_timestamps_token_id' in config ? {} : { forced_decoder_ids: null };
  const lacking = { ...LACKING, ...forced, ...(config.do_sample ? LACKING_WHEN_SAMPLING : {}) };
  for (const [key, neutral] of Object.entries(lacking)) {
    if (key in config && config[key] !== neutral) throw unsupported(key, config[key]);
  }
}

function lengths(config: Config, promptLength: number): Config {
  const generated = (key: string): number | undefined =>
    key in config ? length(config[key], key) - promptLength : undefined;
  const maxTokens = config.max_new_tokens ?? generated('max_length');
  if (!('max_new_tokens' in config) && (maxTokens as number) < 1) {
    throw invalid('max_length', `above the prompt's length of ${promptLength}`, config.max_length);
  }
  const minTokens = config.min_new_tokens ?? Math.max(0, generated('min_length') ?? 0);
  return { maxTokens, minTokens: minTokens || undefined };
}

function listIn(config: Config, key: string): unknown[] {
  const list = config[key] ?? [];
  if (!Array.isArray(list)) throw invalid(key, 'an array', list);
  return list;
}

function tokenRules(config: Config, promptLength: number): Config {
  const eos = [config.eos_token_id].flat();
  const isLoneEnd = (phrase: unknown): boolean =>
    Array.isArray(phrase) && phrase.length === 1 && eos.includes(phrase[0]);
  const forcedEos = [config.forced_eos_token_id].flat();
  if (forcedEos.length > 1) throw unsupported('forced_eos_token_id with several tokens', config.forced_eos_token_id);
  const required = listIn(config, 'force_words_ids');
  if (required.flat().some(Array.isArray)) throw unsupported('force_words_ids with alternatives', required);
  return {
    // transformers ignores a bad word that is a lone end token.
    bannedPhrases: listIn(config, 'bad_words_ids').filter((phrase) => !isLoneEnd(phrase)),
    // It forces the second token of the whole sequence, so a longer prompt switches it off.
    forcedPrefix: 'forced_bos_token_id' in config && promptLength === 1 ? [config.forced_bos_token_id] : undefined,
    forcedEos: forcedEos[0],
    required,
  };
}

function kindOfSearch(config: Config): Config {
  const { num_beams: beams = 1, num_return_sequences: nBest = 1, num_beam_groups: groups = 1 } = config;
  const diversity = groups === 1 ? undefined : { groups, penalty: config.diversity_penalty ?? 0 };
  if (!config.do_sample) return { beamWidth: beams, nBest, diversity };
  const sampling = {
    temperature: config.temperature ?? 1,
    // transformers always keeps the best token, which is all that a top_p of 0 leaves.
    topK: config.top_p === 0 ? 1 : (config.top_k ?? DEFAULT_TOP_K),
    topP: config.top_p === 0 ? 1 : (config.top_p ?? 1),
    ...('min_p' in config && config.min_p !== 0 ? { minP: config.min_p } : {}),
  };
  // Without beams, transformers draws any number of samples.
  return { beamWidth: beams === 1 ? nBest : beams, nBest, diversity, sampling };
}

const withoutUnset = (values: Config): Config =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => isSet(value)));

/**
 * Options from a parsed Hugging Face generation_config.json. Absent `num_beams` and `num_return_sequences` mean 1.
 * Null, neutral and bookkeeping keys are ignored, as are sampling keys without `do_sample`; a setting that it cannot
 * honour is `unsupported`. `max_length`, `min_length` and `forced_bos_token_id` depend on `promptLength` (default 1).
 */
export function fromGenerationConfig(
  config: Record<string, unknown>,
  options?: { promptLength?: number },
): GenerateOptions {
  if (typeof config !== 'object' || config === null || Array.isArray(config)) {
    throw invalid('config', 'a parsed generation_config.json', config);
  }
  const { promptLength = 1 } = readConfigOptions(options);
  const given = withoutUnset(config);
  rejectLacking(given);
  const result = withoutUnset({
    ...kindOfSearch(given),
    ...lengths(given, promptLength),
    ...Object.fromEntries(
      RENAMED.map(([key, option, neutral]) => [option, given[key] === neutral ? null : given[key]]),
    ),
    ...tokenRules(given, promptLength),
  });
  readOptions(result);
  return result;
}
