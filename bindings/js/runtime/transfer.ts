// Bulk data in and out of the module. bindings/embind/transfer.hpp is the other end.
import type { NumberList, PhraseList, TextList, TokenList, Utf8Text } from 'beamkit-glue';
import { BeamkitError } from './error.js';
import { heap, native } from './module.js';

const SMALLEST_INBOX = 1 << 12;
const LARGEST_KEPT_INBOX = 1 << 22;
const HEAP_LIMIT = 2 ** 31;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
let inboxAddress = 0;
let inboxSize = 0;

function resizeInbox(bytes: number, kept = 0): void {
  if (bytes >= HEAP_LIMIT) throw new BeamkitError('limit', 'The input does not fit the WebAssembly heap of 2 GiB');
  inboxAddress = native().resizeInbox(bytes, kept);
  inboxSize = bytes;
}

/** The address of an inbox of at least `bytes`, whose contents may be overwritten. */
export function inbox(bytes: number): number {
  const wasteful = inboxSize > LARGEST_KEPT_INBOX && inboxSize > 4 * bytes;
  if (bytes > inboxSize || inboxSize === 0 || wasteful) resizeInbox(Math.max(bytes, SMALLEST_INBOX));
  return inboxAddress;
}

export function releaseBuffers(): void {
  native().releaseBuffers();
  inboxSize = 0;
}

/** @internal Lists for the next call into the module. Each method returns the argument that stands for its list. */
export class Message {
  #size = 0;

  constructor() {
    inbox(0);
  }

  /** Makes room for a list, and returns the address of its items. */
  #open(bytes: number): number {
    const needed = this.#size + bytes + 16;
    if (needed > inboxSize) resizeInbox(Math.max(needed, Math.min(2 * inboxSize, HEAP_LIMIT / 4)), this.#size);
    return inboxAddress + this.#size + 8;
  }

  /** Returns where the list lies in the inbox. */
  #close(length: number, itemBytes: number): number {
    const offset = this.#size;
    heap().i32[(inboxAddress + offset) >> 2] = length;
    this.#size += 8 + 8 * Math.ceil((length * itemBytes) / 8);
    return offset;
  }

  tokens(tokens: ArrayLike<number> = []): TokenList {
    const start = this.#open(4 * tokens.length) >> 2;
    if (tokens.length > 0) heap().i32.set(tokens, start);
    return { tokensAt: this.#close(tokens.length, 4) };
  }

  /** Each phrase's length, then its tokens. */
  phrases(packed?: ArrayLike<number>): PhraseList {
    return { phrasesAt: this.tokens(packed).tokensAt };
  }

  numbers(numbers: ArrayLike<number> = []): NumberList {
    const start = this.#open(8 * numbers.length) >> 3;
    if (numbers.length > 0) heap().f64.set(numbers, start);
    return { numbersAt: this.#close(numbers.length, 8) };
  }

  /** A string goes as UTF-8, and bytes as they are. */
  text(text: string | Uint8Array): Utf8Text {
    const room = typeof text === 'string' ? 3 * text.length : text.length;
    const start = this.#open(room);
    const target = heap().u8.subarray(start, start + room);
    if (typeof text === 'string') return { textAt: this.#close(encoder.encodeInto(text, target).written, 1) };
    target.set(text);
    return { textAt: this.#close(room, 1) };
  }

  texts(texts: readonly (string | Uint8Array)[] = []): TextList {
    const { tokensAt } = this.tokens([texts.length]);
    for (const text of texts) this.text(text);
    return { textsAt: tokensAt };
  }
}

/** Reads the numbers that a call left at `address`. Finish before the next call into the module. */
export class Reply {
  readonly #numbers = heap().f64;
  #next: number;

  constructor(address: number) {
    this.#next = address >> 3;
  }

  number(): number {
    return this.#numbers[this.#next++];
  }

  /** The same, as a small integer, which keeps the arrays and objects that hold it compact. */
  integer(): number {
    return this.#numbers[this.#next++] | 0;
  }

  numbers(count: number): number[] {
    const list = new Array<number>(count);
    for (let i = 0; i < count; i++) list[i] = this.number();
    return list;
  }

  integers(count: number): number[] {
    const list = new Array<number>(count);
    for (let i = 0; i < count; i++) list[i] = this.integer();
    return list;
  }

  /** A count, then that many items. */
  list<Item>(readItem: (reply: Reply) => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.integer(); left > 0; left--) items.push(readItem(this));
    return items;
  }

  /** Malformed UTF-8 becomes U+FFFD. */
  text(): string {
    return decoder.decode(this.bytes());
  }

  bytes(): Uint8Array {
    const length = this.number();
    const start = 8 * this.#next;
    this.#next += Math.ceil(length / 8);
    return heap().u8.slice(start, start + length);
  }
}
