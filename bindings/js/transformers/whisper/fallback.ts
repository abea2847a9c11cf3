// Whisper's checks of a window's transcript, as Python transformers makes them. One that is repetitive or unlikely is
// searched for again at the next temperature, and an unlikely one of a window without speech is dropped.
import { type Generation, logSoftmax } from '../../index.js';
import { type GenerationConfig, invalidOption } from '../library.js';
import type { Prompt } from '../prompt.js';
import { positionsOf } from '../rows.js';
import type { Job } from '../run.js';
import { type Found, search, type Watcher } from '../search.js';
import { StableStream } from '../stream.js';

const THRESHOLDS = ['compression_ratio_threshold', 'logprob_threshold', 'no_speech_threshold'];

export const hasThresholds = (config: GenerationConfig): boolean => THRESHOLDS.some((name) => config[name] != null);

function thresholdsOf(config: GenerationConfig): (number | undefined)[] {
  return THRESHOLDS.map((name) => {
    const value = config[name] ?? undefined;
    if (value === undefined || (typeof value === 'number' && !Number.isNaN(value))) return value;
    throw invalidOption(`${name} must be a number, not ${JSON.stringify(value)}`);
  });
}

/** The settings of each attempt. A temperature above 0 samples with one beam. */
function attemptsOf(config: GenerationConfig): GenerationConfig[] {
  const temperatures = config.temperature;
  if (!Array.isArray(temperatures)) return [config];
  if (temperatures.length === 0 || temperatures.some((value) => typeof value !== 'number' || !(value >= 0))) {
    throw invalidOption(`temperature must be a list of numbers from 0, not ${JSON.stringify(temperatures)}`);
  }
  const sampling = { do_sample: true, num_beams: 1, num_beam_groups: 1, beamThreshold: null, patience: null };
  return temperatures.map((temperature) => ({ ...config, temperature, ...(temperature > 0 && sampling) }));
}

/** How many times smaller zlib makes the token ids, at two bytes each. Repetition compresses well. */
async function compressionRatio(tokens: number[]): Promise<number> {
  const bytes = new Blob([Uint16Array.from(tokens)]);
  const compressed = await new Response(bytes.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  return bytes.size / compressed.byteLength;
}

/** What the thresholds need to know of one search. */
class Evidence {
  noSpeechProbability = 0;
  /** [step][row]: the log of the probability that the rules leave, by which Python renormalises. */
  readonly #leftByRules: number[][] = [];

  constructor(
    readonly config: GenerationConfig,
    readonly prompt: Prompt,
  ) {}

  readonly watch: Watcher = (stepper, logits) => {
    const { step, count } = stepper.beams;
    if (step === 0) {
      // The model answers <|startoftranscript|> with the token for no speech, which precedes <|notimestamps|>.
      const logProbs = logSoftmax(positionsOf(logits, this.prompt.hidden, 1));
      this.noSpeechProbability = Math.exp(logProbs[(this.config.no_timestamps_token_id as number) - 1]);
    }
    if (this.config.logprob_threshold == null) return;
    const [, positions, width] = logits.dims;
    const ruled = stepper.applyRules(logits);
    this.#leftByRules.push(
      Array.from({ length: count }, (_, row) => {
        const values = ruled.subarray(row * width, (row + 1) * width);
        const token = values.findIndex(Number.isFinite);
        const own = logSoftmax(positionsOf(logits, (row + 1) * positions - 1, 1));
        return token < 0 ? 0 : own[token] - logSoftmax([values])[token];
      }),
    );
  };

  averageLogProb({ logProb, rows }: Generation): number {
    return rows.reduce((sum, row, step) => sum - this.#leftByRules[step][row], logProb) / rows.length;
  }
}

/** The first attempt that passes, or else the last. Undefined for a window without speech. */
export async function searchWithFallback(job: Job, prompt: Prompt): Promise<Found | undefined> {
  const attempts = attemptsOf(job.config);
  if (!hasThresholds(job.config)) return search({ ...job, config: attempts[0] }, prompt);
  const [maxRatio, minLogProb, maxNoSpeech] = thresholdsOf(job.config);
  // A streamer cannot take text back, so it gets only the attempt that stands.
  const { streamer, ...call } = job.call;
  let found: Found | undefined;
  for (const config of attempts) {
    const evidence = new Evidence(config, prompt);
    found = await search({ ...job, config, call }, prompt, evidence.watch);
    if (found.interrupted) break;
    const [[best]] = found.results;
    const isUnlikely = minLogProb !== undefined && evidence.averageLogProb(best) < minLogProb;
    const seemsSilent = maxNoSpeech !== undefined && evidence.noSpeechProbability > maxNoSpeech;
    if (seemsSilent && (isUnlikely || minLogProb === undefined)) {
      found = undefined;
      break;
    }
    const isRepetitive = maxRatio !== undefined && (await compressionRatio(best.tokens)) > maxRatio;
    if (!isUnlikely && !isRepetitive) break;
  }
  if (streamer) new StableStream(streamer, prompt.shown).finish([found?.results[0][0].tokens ?? []]);
  return found;
}
