import type { Generation, Grammar } from '../index.js';
import { isPipeline, supportedModel } from './compatibility.js';
import { hookModel } from './hook.js';
import { type Call, type GenerationConfig, invalidOption, unsupported } from './library.js';
import { shareTokenizer } from './pipeline.js';
import { RUN, Run } from './run.js';
import { givenIn } from './settings.js';
import { stopsOf } from './text.js';
import type { SearchOptions } from './types.js';

export interface RankedOutput extends Generation {
  /** The generated tokens, decoded without special tokens. A prompt is not part of it. */
  text: string;
  /** This output's share of the probability that the model gives to all outputs in the list. */
  probability: number;
}

const DEFAULT_BEAMS = 4;
/** A text can be cut into tokens in several ways, and those of the best choice would crowd out the other choices. */
const BEAMS_A_CHOICE = 8;
const MOST_BEAMS = 64;

const severalInputs = () =>
  unsupported('rankedOutputs ranks the hypotheses of one input: not of a batch, or of audio in several chunks');

function askForAll(config: GenerationConfig, options: Call): void {
  const isOpen = (name: string) => givenIn(options, name) == null;
  if (config.return_timestamps) throw unsupported('rankedOutputs cannot be combined with return_timestamps');
  const choices = (config.grammar as Grammar | undefined)?.choiceCount;
  const isWidthOpen = isOpen('num_beams') && !config.prompt_lookup_num_tokens;
  if (isWidthOpen && choices) {
    config.num_beams = Math.max(Math.min(BEAMS_A_CHOICE * choices, MOST_BEAMS), config.num_return_sequences);
  } else if (isWidthOpen && config.num_beams === 1) {
    config.num_beams = Math.max(DEFAULT_BEAMS, config.num_return_sequences);
  }
  if (isOpen('num_return_sequences')) config.num_return_sequences = Math.min(config.num_beams, choices ?? Infinity);
  // Many chat models sample by default, which would put a classifier's labels in a random order.
  if (config.grammar && isOpen('do_sample')) config.do_sample = false;
}

/**
 * Runs a pipeline on one input and returns what pipelines cannot: every hypothesis, best first, with scores.
 * `options` are the pipeline's. Unless they or the model say otherwise, 4 beams give 4 hypotheses, or
 * under `Grammar.choices` a wider search ranks the choices.
 */
export async function rankedOutputs(
  pipeline: unknown,
  input: unknown,
  options: SearchOptions & Record<string, unknown> = {},
): Promise<RankedOutput[]> {
  hookModel(supportedModel(pipeline));
  if (!isPipeline(pipeline)) throw invalidOption('rankedOutputs takes a pipeline, not a model');
  shareTokenizer(pipeline);

  const run = new Run((config) => {
    if (run.answers.length > 0) throw severalInputs();
    askForAll(config, options as Call);
  });
  // Some Whisper models ask for timestamps by default.
  await pipeline._call(input, { return_timestamps: false, ...(options as Call), [RUN]: run });
  if (run.answers.length === 0) throw unsupported(`The ${pipeline.task} pipeline ran no search on this input`);
  const [{ config, results }] = run.answers;
  if (results.length > 1) throw severalInputs();

  const [found] = results;
  const isExact = config.grammar || stopsOf(config);
  const best = Math.max(...found.map(({ logProb }) => logProb));
  const total = found.reduce((sum, { logProb }) => sum + Math.exp(logProb - best), 0);
  return found.map((generation) => ({
    ...generation,
    text: isExact
      ? (generation.text ?? '')
      : pipeline.tokenizer.decode(generation.tokens, { skip_special_tokens: true }),
    probability: Math.exp(generation.logProb - best) / total,
  }));
}
