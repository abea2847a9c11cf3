// Whisper's `generate`. That of Transformers.js drops stopping criteria and knows no prompt or thresholds.
import type { Generation } from '../../index.js';
import { construct, idTensor, invalidOption, type Tensor, type Tensors, unsupported } from '../library.js';
import type { Job } from '../run.js';
import type { Found } from '../search.js';
import { holdsText } from '../text.js';
import { hasThresholds } from './fallback.js';
import { endOfSegments, FRAMES_A_TIMESTAMP, featuresFrom, SECONDS_A_TIMESTAMP, TIMESTAMPS } from './segments.js';
import { endToken, idsIn, promptTokens, transcribeWindow } from './window.js';

type Transcript = Pick<Found, 'results' | 'output'>;

/** Text that was sampled at this temperature or above is too doubtful to prompt the next window with. */
const MAX_PROMPTING_TEMPERATURE = 0.5;

/** One transcript from the tokens of any number of windows. */
function joined(
  { config }: Job,
  like: Tensor,
  start: number[],
  parts: Pick<Generation, 'tokens' | 'tokenLogProbs'>,
  seconds: number[],
): Transcript {
  const tokens = [...parts.tokens, endToken(config)];
  const logProb = parts.tokenLogProbs.reduce((sum, value) => sum + value, 0);
  const tokenLogProbs = [...parts.tokenLogProbs, 0];
  const best: Generation = {
    tokens,
    tokenLogProbs,
    logProb,
    score: logProb / tokens.length,
    finishReason: 'eos',
    rows: [],
  };
  const sequences = idTensor(like, [[...start, ...tokens]]);
  const output: Tensors = { sequences };
  if (config.return_token_timestamps) {
    const times = Float32Array.from([...start.map(() => 0), ...seconds, seconds.at(-1) ?? 0]);
    output.token_timestamps = construct(like, 'float32', times, sequences.dims);
  }
  return { results: [[best]], output: config.return_dict_in_generate ? output : sequences };
}

/** Whisper may leave its last segment unfinished. The next window then starts where the one before it ended. */
async function transcribeSegments(job: Job, features: Tensor, start: number[]): Promise<Transcript> {
  const { config, run } = job;
  const firstTimestamp = (config.no_timestamps_token_id as number) + 1;
  const frameCount = features.dims[2];
  const heardFrames = Math.min((config.num_frames as number | null) || frameCount, frameCount);
  const all = { tokens: [] as number[], tokenLogProbs: [] as number[] };
  const seconds: number[] = [];
  let previous = promptTokens(job);
  for (let offset = 0; offset * FRAMES_A_TIMESTAMP < heardFrames && !run.stopped; ) {
    const frames = Math.min(TIMESTAMPS, Math.floor(frameCount / FRAMES_A_TIMESTAMP) - offset);
    const window = featuresFrom(features, offset * FRAMES_A_TIMESTAMP);
    const found = await transcribeWindow(job, { features: window, previous, starts: [start], frames });
    const { tokens = [], tokenLogProbs = [] } = found?.results[0][0] ?? {};
    const spoken = tokens.filter((token) => token !== endToken(config));
    const end = endOfSegments(spoken, firstTimestamp);
    const kept = run.stopped ? spoken : spoken.slice(0, end?.tokens);
    for (const [i, token] of kept.entries()) {
      all.tokens.push(token < firstTimestamp ? token : Math.min(token + offset, firstTimestamp + TIMESTAMPS));
      all.tokenLogProbs.push(tokenLogProbs[i]);
      seconds.push((found?.seconds[i] ?? 0) + offset * SECONDS_A_TIMESTAMP);
    }
    if (found && config.condition_on_prev_tokens) {
      previous = found.temperature < MAX_PROMPTING_TEMPERATURE ? [...previous, ...kept] : promptTokens(job);
    }
    offset += end?.time || TIMESTAMPS;
  }
  return joined(job, features, start, all, seconds);
}

function checkRequest({ config, run }: Job, inputCount: number, bySegments: boolean, wholeTextOption?: string): void {
  if ((bySegments || config.return_token_timestamps) && inputCount * config.num_return_sequences > 1) {
    throw unsupported('return_timestamps works with one sequence of one input: leave out num_return_sequences');
  }
  if (hasThresholds(config) && inputCount > 1) throw unsupported("Whisper's thresholds work with one input at a time");
  if (config.return_token_timestamps && !config.alignment_heads) {
    throw unsupported("Word timestamps need alignment_heads, which this model's generation_config.json lacks");
  }
  if (wholeTextOption && run.answers.length > 0) {
    throw unsupported(
      `${wholeTextOption} is about a whole text, so it cannot span audio in several chunks; hotwords can`,
    );
  }
}

export async function transcribe(job: Job): Promise<unknown> {
  const { model, config, call, run } = job;
  const features = (call.inputs ?? call.input_features) as Tensor;
  if (!features?.dims) throw invalidOption("Whisper's generate needs the input_features that its processor makes");
  const wholeTextOption = config.grammar ? 'grammar' : holdsText(config.required) ? 'required' : undefined;
  // As in Transformers.js, `max_new_tokens` asks for one search.
  const bySegments = Boolean(config.return_timestamps) && !call.max_new_tokens && !wholeTextOption;
  checkRequest(job, features.dims[0], bySegments, wholeTextOption);
  if (config.return_token_timestamps) Object.assign(config, { output_attentions: true, return_dict_in_generate: true });

  const given = (call.decoder_input_ids ?? model._retrieve_init_tokens(config)) as Tensor | number[] | number[][];
  const rows = 'dims' in given ? given.tolist() : given;
  const starts = (Array.isArray(rows[0]) ? rows : [rows]).map((row) => idsIn(row, 'decoder_input_ids'));
  let found: Transcript | undefined;
  const whole = { features, previous: promptTokens(job), starts, frames: config.num_frames };
  if (bySegments) found = await transcribeSegments(job, features, starts[0]);
  else if (!run.stopped) found = await transcribeWindow(job, whole);
  found ??= joined(job, features, starts[0], { tokens: [], tokenLogProbs: [] }, []);
  run.answers.push({ config, prompts: starts.map((start) => start.map(BigInt)), results: found.results });
  return found.output;
}
