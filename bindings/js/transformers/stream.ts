import type { Streamer } from './library.js';

/** Feeds a streamer the tokens that no later step can change, one at a time as it expects. */
export class StableStream {
  readonly #streamer: Streamer;
  #sent = 0;

  constructor(streamer: Streamer, prompts: bigint[][]) {
    this.#streamer = streamer;
    streamer.put(prompts);
  }

  /** `stable` has each input's tokens so far. Inputs that are behind hold up the others. */
  advance(stable: number[][]): void {
    const length = Math.min(...stable.map(({ length }) => length));
    for (; this.#sent < length; this.#sent++) this.#streamer.put(stable.map((tokens) => [BigInt(tokens[this.#sent])]));
  }

  /** `best` has each input's output, padded to one length. */
  finish(best: number[][]): void {
    this.advance(best);
    this.#streamer.end();
  }
}
