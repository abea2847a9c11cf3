// Transformers.js ignores options that it does not know, so a slip of the keyboard would go unnoticed.
import { closest, distance } from 'fastest-levenshtein';
import { invalidOption } from './library.js';

/** Options of beamkit's `generate` that have another name in transformers. */
const TRANSFORMERS_NAMES: Record<string, string> = {
  beamWidth: 'num_beams',
  nBest: 'num_return_sequences',
  maxTokens: 'max_new_tokens',
  minTokens: 'min_new_tokens',
  lengthPenalty: 'length_penalty',
  earlyStopping: 'early_stopping',
  repetitionPenalty: 'repetition_penalty',
  noRepeatNgramSize: 'no_repeat_ngram_size',
  bannedTokens: 'suppress_tokens',
  bannedAtStart: 'begin_suppress_tokens',
  bias: 'sequence_bias',
  forcedPrefix: 'forced_bos_token_id',
  forcedEos: 'forced_eos_token_id',
  renormalize: 'renormalize_logits',
  diversity: 'num_beam_groups',
  sampling: 'do_sample',
  timestamps: 'return_timestamps',
  draft: 'prompt_lookup_num_tokens',
};

/** What the pipelines and `generate` of Transformers.js take besides a generation config's fields. */
const LIBRARY_OPTIONS = `inputs generation_config logits_processor stopping_criteria streamer token_type_ids
  add_special_tokens return_full_text tools documents chat_template tokenizer_encode_kwargs src_lang tgt_lang
  return_timestamps return_language chunk_length_s stride_length_s force_full_sequences language task`.split(/\s+/);

const plain = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** Fails for an option that is not one of `known` but looks like one. Others may be a model's own inputs. */
export function checkOptionNames(options: object, known: string[]): void {
  const names = [...known, ...LIBRARY_OPTIONS];
  const renamed = Object.entries(TRANSFORMERS_NAMES).filter(([, meaning]) => names.includes(meaning));
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || names.includes(name) || value?.ort_tensor) continue;
    if (Object.hasOwn(TRANSFORMERS_NAMES, name)) {
      throw invalidOption(`In a Transformers.js call, ${name} is called ${TRANSFORMERS_NAMES[name]}`);
    }
    const meanings = new Map(
      [...renamed, ...names.map((one) => [one, one])].map(([spelling, meaning]) => [plain(spelling), meaning]),
    );
    const nearest = closest(plain(name), [...meanings.keys()]);
    // Two edits cover swapped letters, but would join short names that have nothing to do with each other.
    if (distance(plain(name), nearest) <= (nearest.length < 7 ? 1 : 2)) {
      throw invalidOption(`Unknown option ${name}; did you mean ${meanings.get(nearest)}?`);
    }
  }
}
