import type { Streamer } from './library.js';

/** Feeds a streamer the tokens that no later step can change, one at a time as it expects. */
export class StableStream {
  readonly #streamer: Streamer;
  #sent = 0;

  constructor(streamer: Streamer, prompt: bigint[][]) {
    this.#streamer = streamer;
    streamer.put(prompt);
  }

  advance(stable: number[]): void {
    while (this.#sent < stable.length) this.#streamer.put([[BigInt(stable[this.#sent++])]]);
  }

  finish(best: number[]): void {
    this.advance(best);
    this.#streamer.end();
  }
}
