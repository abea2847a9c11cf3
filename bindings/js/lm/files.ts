// Moves model files in and out of the module, with no second copy of a file in its heap.

import type { ArpaReader as NativeArpaReader, NgramModel as NativeNgramModel } from 'beamkit-glue';
import { BeamkitError, typeName } from '../runtime/error.js';
import { heap, native } from '../runtime/module.js';
import { invalid } from '../runtime/options.js';
import { Message, Reply } from '../runtime/transfer.js';
import { DETACHED, isDetached } from '../scores/scores.js';

const SLICE_SIZE = 1 << 16;
const BINARY_HEADER_SIZE = 80;

function bytesOf(value: unknown, name: string, expected: string): Uint8Array {
  if (isDetached(value)) throw new BeamkitError('invalid-model', `${name} ${DETACHED}`);
  if (typeName(value) === 'Uint8Array') return value as Uint8Array;
  if (typeName(value) === 'ArrayBuffer') return new Uint8Array(value as ArrayBuffer);
  throw invalid(name, expected, value);
}

function feed(reader: NativeArpaReader, chunk: unknown, name: string): void {
  const data = typeof chunk === 'string' ? chunk : bytesOf(chunk, name, 'a string or a Uint8Array');
  for (let start = 0, end = 0; start < data.length; start = end) {
    end = start + SLICE_SIZE;
    // Keeps a surrogate pair together.
    if (typeof data === 'string' && (data.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    reader.feed(new Message().text(typeof data === 'string' ? data.slice(start, end) : data.subarray(start, end)));
  }
}

export function readArpa(text: unknown): NativeNgramModel {
  const reader = native().ArpaReader.create();
  try {
    feed(reader, text, 'text');
    return reader.finish();
  } finally {
    reader.delete();
  }
}

/** Safari's streams are not async iterable. */
async function* chunksOf(stream: ReadableStream<unknown>): AsyncGenerator<unknown> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // Stops the download after a failure, which must not be hidden by one in cancelling.
    reader.cancel().catch(() => {});
    reader.releaseLock();
  }
}

function iterableOf(chunks: unknown): AsyncIterable<unknown> {
  const source = Object(chunks);
  if (typeof source.getReader === 'function') return chunksOf(source);
  if (Symbol.asyncIterator in source || Array.isArray(source) || typeName(source) === 'Generator') return source;
  throw invalid('chunks', 'a ReadableStream, such as response.body, or an async iterable', chunks);
}

export async function readArpaStream(chunks: unknown): Promise<NativeNgramModel> {
  const iterable = iterableOf(chunks);
  const reader = native().ArpaReader.create();
  try {
    for await (const chunk of iterable) feed(reader, chunk, 'Each of chunks');
    return reader.finish();
  } finally {
    reader.delete();
  }
}

/** Views of the model's arrays in the heap, which last until the next call into the module. */
function arraysOf(reply: Reply): Uint8Array[] {
  return reply.list(() => {
    const address = reply.number();
    return heap().u8.subarray(address, address + reply.number());
  });
}

export function readBinary(file: unknown): NativeNgramModel {
  const bytes = bytesOf(file, 'bytes', 'a Uint8Array');
  const header = new Message().text(bytes.subarray(0, BINARY_HEADER_SIZE));
  const reader = native().BinaryReader.create(header, bytes.length);
  try {
    let at = BINARY_HEADER_SIZE;
    for (const array of arraysOf(new Reply(reader.arrays()))) {
      array.set(bytes.subarray(at, at + array.length));
      at += array.length;
    }
    return reader.finish();
  } finally {
    reader.delete();
  }
}

export function writeBinary(model: NativeNgramModel): Uint8Array<ArrayBuffer> {
  const reply = new Reply(model.save());
  const parts = [reply.bytes(), ...arraysOf(reply)];
  const file = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    file.set(part, at);
    at += part.length;
  }
  return file;
}
