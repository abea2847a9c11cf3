// Turns the arguments of a `generate` call into the core's options, and refuses what would be ignored.
import { fromGenerationConfig, type GenerateOptions } from '../index.js';
import {
  type Call,
  type GenerationConfig,
  invalidOption,
  isSet,
  isWhisper,
  type Model,
  unsupported,
} from './library.js';
import { checkOptionNames } from './option-names.js';
import { type Prompt, roomAfter } from './prompt.js';
import type { Job } from './run.js';
import { textOptions } from './text.js';

/** beamkit's options that go to the core as they are. */
const OWN_OPTIONS = ['beamThreshold', 'patience', 'allowed', 'loopGuard', 'onStep', 'grammar', 'hotwords'];

/** Settings that need the search even with one beam, because Transformers.js would ignore them. */
const SEARCH_SETTINGS = [
  ...OWN_OPTIONS,
  'required',
  'bannedPhrases',
  'stop',
  'stop_strings',
  'force_words_ids',
  'sequence_bias',
  'prefix_allowed_tokens_fn',
  'prompt_lookup_num_tokens',
];
const SAMPLING_SETTINGS = ['min_p', 'seed'];

/** Arguments of Python's `generate` that concern the model and not the search, and that are not implemented. */
const NOT_IMPLEMENTED = ['assistant_model', 'negative_prompt_ids'];
/** These count only in a call. In a model's own files they are left over from training. */
const MISSING_OUTPUTS = ['output_hidden_states', 'output_logits'];

const WHISPER_SETTINGS = [
  'prompt_ids',
  'condition_on_prev_tokens',
  'compression_ratio_threshold',
  'logprob_threshold',
  'no_speech_threshold',
];
const CTC_SETTINGS = ['languageModel', 'lexicon'];

/** All that Transformers.js drops from a call, for want of a field in its config. */
const DROPPED = [
  ...SEARCH_SETTINGS,
  ...SAMPLING_SETTINGS,
  ...NOT_IMPLEMENTED,
  ...MISSING_OUTPUTS,
  ...['signal', 'hotwordWeight', 'vocabulary', 'tokenizer'],
  ...WHISPER_SETTINGS,
  ...CTC_SETTINGS,
  // `fromGenerationConfig` must see these to refuse them.
  ...['top_h', 'token_healing', 'dola_layers', 'watermarking_config'],
];

const DEFAULT_LENGTH = 20;
/** Moonshine's pipeline allows this many tokens for each whole second, and so none for a shorter clip. */
const MOONSHINE_TOKENS_A_SECOND = 6;

const isMoonshine = (model: Model): boolean => model.config.model_type === 'moonshine';
/** These repeat themselves without end on sounds that are not speech. */
const tendsToLoop = (model: Model): boolean => isWhisper(model) || isMoonshine(model);

/** A setting as the caller gave it, without the model's default. */
export const givenIn = (call: Call, name: string): unknown => call[name] ?? call.generation_config?.[name];

/** The model's defaults under the call's settings, including those that Transformers.js has no field for. */
export function callConfig(model: Model, call: Call): GenerationConfig {
  const known = [...Object.keys(model._prepare_generation_config(null, {})), ...model.forward_params, ...DROPPED];
  checkOptionNames({ ...call.generation_config, ...call }, known);
  const config = model._prepare_generation_config(call.generation_config, call);
  for (const name of DROPPED) if (call[name] !== undefined) config[name] = call[name];
  config.num_beams ??= 1;
  config.num_return_sequences ??= 1;
  // Transformers.js always generates a token.
  if (config.max_new_tokens === 0) config.max_new_tokens = isMoonshine(model) ? MOONSHINE_TOKENS_A_SECOND : 1;
  return config;
}

/** Whether a call asks for more than the greedy search and plain sampling of Transformers.js. */
export function needsSearch({ model, config }: Job): boolean {
  const counts = [config.num_beams, config.num_return_sequences, config.num_beam_groups ?? 1];
  const settings = config.do_sample ? [...SEARCH_SETTINGS, ...SAMPLING_SETTINGS] : SEARCH_SETTINGS;
  return tendsToLoop(model) || counts.some((count) => count !== 1) || settings.some((name) => isSet(config[name]));
}

export function refuseUnsupported({ model, config, call }: Job): void {
  const foreign = [...CTC_SETTINGS, ...(isWhisper(model) ? [] : WHISPER_SETTINGS)].find((name) =>
    isSet(givenIn(call, name)),
  );
  if (foreign) throw unsupported(`${foreign} is for ${CTC_SETTINGS.includes(foreign) ? 'CTC models' : 'Whisper'} only`);
  const name =
    NOT_IMPLEMENTED.find((name) => isSet(config[name])) ?? MISSING_OUTPUTS.find((name) => isSet(givenIn(call, name)));
  if (name) throw unsupported(`${name} is not supported in a beam search`);
}

/** The options that transformers has names for. */
function translatedOptions({ model, config, call }: Job, prompt: Prompt): GenerateOptions {
  const settings: Record<string, unknown> = { ...config, return_timestamps: false, max_time: null, stop_strings: null };
  if (config.temperature === 0) settings.do_sample = false;
  // Python counts its default length from the end of the prompt.
  const sources = [call, call.generation_config, model.generation_config, model.config];
  if (config.max_length === DEFAULT_LENGTH && !sources.some((source) => isSet(source?.max_length))) {
    settings.max_new_tokens ??= DEFAULT_LENGTH;
  }
  const options = fromGenerationConfig(settings, { promptLength: prompt.rows[0].length - prompt.hidden });
  options.maxTokens = Math.min(options.maxTokens ?? Infinity, roomAfter(model, prompt.positions));
  if (options.sampling) options.sampling.seed = (config.seed ?? undefined) as number | undefined;
  // A model's own length penalty would favour the longest text that a grammar allows.
  if (config.grammar) options.lengthPenalty = (givenIn(call, 'length_penalty') ?? undefined) as number | undefined;
  return options;
}

function allowedOption(config: GenerationConfig, prompt: Prompt): GenerateOptions {
  const allowedTokens = config.prefix_allowed_tokens_fn as ((item: number, sequence: number[]) => number[]) | undefined;
  if (!allowedTokens) return {};
  if (config.allowed) throw invalidOption('allowed and prefix_allowed_tokens_fn cannot be combined');
  return { allowed: (sequence, item) => allowedTokens(item, prompt.padded(sequence, item).map(Number)) };
}

function timestampOption({ model, config }: Job): GenerateOptions {
  if (!isWhisper(model) || !config.return_timestamps) return {};
  const first = (config.no_timestamps_token_id as number) + 1;
  return { timestamps: { first, maxInitialIndex: (config.max_initial_timestamp_index ?? undefined) as number } };
}

export function searchOptions(job: Job, prompt: Prompt): GenerateOptions {
  const { model, config } = job;
  const translated = translatedOptions(job, prompt);
  // An empty list of allowed outputs allows nothing, so it counts as given.
  const own = [...OWN_OPTIONS, 'signal', 'hotwordWeight'].filter((name) => config[name] != null);
  return {
    input: 'logits',
    loopGuard: tendsToLoop(model) && !config.grammar,
    ...translated,
    ...timestampOption(job),
    ...allowedOption(config, prompt),
    ...Object.fromEntries(own.map((name) => [name, config[name]])),
    ...textOptions(job, translated),
  };
}
