// Gives each chunk or word of Whisper's pipeline a confidence. The tokenizer cuts the tokens into segments and merges
// those of overlapping audio, so each token's log-probability rides through that along with its times.
import { requireMethods } from '../compatibility.js';
import { type Tokenizer, viewOf } from '../library.js';
import type { Run } from '../run.js';

type Times = [start: number, end: number];
type Tagged = [...Times, logProb: number];
type Chunk = { confidence?: number };

interface WhisperTokenizer extends Tokenizer {
  readonly timestamp_begin: number;
  _decode_asr(chunks: { tokens: bigint[] }[], options: { return_timestamps: unknown }): [string, { chunks: Chunk[] }];
  findLongestCommonSequence(runs: number[][], times: Tagged[][]): [number[], Tagged[]];
  combineTokensIntoWords(
    tokens: number[],
    ...rest: unknown[]
  ): [words: string[], tokens: number[][], indices: number[][]];
}

/** The geometric mean of the tokens' probabilities. */
const confidenceOf = (tokens: Tagged[]): number =>
  tokens.length === 0 ? 0 : Math.exp(tokens.reduce((sum, [, , logProb]) => sum + logProb, 0) / tokens.length);

/** The log-probability of each token that prints, over all chunks of the audio. */
function textLogProbs(tokenizer: WhisperTokenizer, chunks: { tokens: bigint[] }[], run: Run): number[] {
  const special = new Set(tokenizer.all_special_ids);
  const first = tokenizer.timestamp_begin;
  const prints = (token: number) => token < first && !special.has(token);
  return chunks.flatMap((chunk, i) => {
    const [[{ tokens, tokenLogProbs }]] = run.answers[i].results;
    const generated = tokenLogProbs.filter((_, at) => prints(tokens[at]));
    // Text among the caller's `decoder_input_ids` is certain.
    const given = chunk.tokens.map(Number).filter(prints).length - generated.length;
    return [...Array(given).fill(0), ...generated];
  });
}

/** The tokenizer, for the one audio of `run`. */
export function withConfidence(given: Tokenizer, run: Run): Tokenizer {
  requireMethods(given, ['_decode_asr', 'findLongestCommonSequence', 'combineTokensIntoWords']);
  const tokenizer = given as WhisperTokenizer;
  let logProbs: Iterator<number>;
  const segments: Tagged[][] = [];
  const words: Tagged[][] = [];

  const view: WhisperTokenizer = viewOf(tokenizer, {
    _decode_asr(...[chunks, options]: Parameters<WhisperTokenizer['_decode_asr']>) {
      logProbs = textLogProbs(tokenizer, chunks, run).values();
      const decoded = tokenizer._decode_asr.call(view, chunks, options);
      const parts = options.return_timestamps === 'word' ? words : segments;
      for (const [i, chunk] of decoded[1].chunks.entries()) chunk.confidence = confidenceOf(parts[i]);
      return decoded;
    },
    // Called once for each segment, with each token that prints exactly once. Equal times do not affect the merge.
    findLongestCommonSequence(runs: number[][], times?: Times[][]) {
      const tagged = runs.map((tokens, i) =>
        tokens.map((_, j): Tagged => [...(times?.[i]?.[j] ?? [0, 0]), logProbs.next().value]),
      );
      const merged = tokenizer.findLongestCommonSequence(runs, tagged);
      segments.push(merged[1]);
      return merged;
    },
    // Called for the latest segment.
    combineTokensIntoWords(tokens: number[], ...rest: unknown[]) {
      const combined = tokenizer.combineTokensIntoWords(tokens, ...rest);
      for (const indices of combined[2]) words.push(indices.map((i) => segments[segments.length - 1][i]));
      return combined;
    },
  });
  return view;
}
