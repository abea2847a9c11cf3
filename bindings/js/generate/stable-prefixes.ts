import { Reply } from '../runtime/transfer.js';
import type { Beams, Progress } from './types.js';

/** Collects each item's stable tokens for `onStep`. */
export class StablePrefixes {
  readonly #prefixes: number[][];
  /** The item of each token, in the order that they came. */
  readonly #log: number[] = [];

  constructor(itemCount: number) {
    this.#prefixes = Array.from({ length: itemCount }, () => []);
  }

  /** Takes the module's reply of newly stable tokens. The lists are copied only if they are read. */
  progress(beams: Beams, address: number): Progress {
    const reply = new Reply(address);
    for (let item = reply.integer(); item >= 0; item = reply.integer()) {
      this.#prefixes[item].push(reply.integer());
      this.#log.push(item);
    }
    const logged = this.#log.length;
    const copy = (): number[][] => {
      const prefixes = this.#prefixes.map((tokens) => tokens.slice());
      for (const item of this.#log.slice(logged)) prefixes[item].pop();
      return prefixes;
    };
    let stable: number[][] | undefined;
    return {
      beams,
      get stable() {
        stable ??= copy();
        return stable;
      },
    };
  }
}
