// Reads every form of Scores as rows, without copying.

import type { ScoreKind as NativeScoreKind } from 'beamkit-glue';
import { BeamkitError, describe } from '../runtime/error.js';
import { MAX_STEPS, MAX_VOCABULARY } from '../runtime/limits.js';
import { native } from '../runtime/module.js';
import { type Check, integer, oneOf, overLimit } from '../runtime/options.js';

/** Float16Array is accepted too, where the runtime has it. */
export type FloatArray = Float32Array | Float64Array | AnyFloat16Array;

/** A Float16Array, described so that TypeScript need not know the class. */
export interface AnyFloat16Array extends ArrayLike<number> {
  readonly [Symbol.toStringTag]: 'Float16Array';
}

/** An ONNX Runtime or Transformers.js tensor. With `type: 'float16'`, a Uint16Array holds halves. */
export interface TensorLike {
  /** Typed loosely so that those libraries' tensors are assignable; checked at run time. */
  readonly data: ArrayLike<unknown>;
  readonly dims: readonly number[];
  readonly type?: string;
}

/** Row-major [rows, vocabulary]: flat, as an array of rows, or as a tensor. Arrays nested three deep are read as a 3-D tensor is. Never modified. */
export type Scores = FloatArray | readonly ArrayLike<number>[] | readonly (readonly ArrayLike<number>[])[] | TensorLike;

/**
 * What the numbers mean. It is never guessed; the default everywhere is 'probs', so a forgotten declaration fails.
 * - 'probs': in [0, 1]. Rows need not sum to 1.
 * - 'logProbs': natural logs, at most 0, used as given.
 * - 'logits': each row gets a log-softmax.
 * - 'scores': any additive scores (a CRF, a custom scorer), used as given.
 *
 * The upper bounds allow 1e-3 of rounding. 0 as a probability and -Infinity otherwise mean "impossible"; NaN and
 * +Infinity are errors. Scores are read as float32; sums are doubles.
 */
export type ScoreKind = 'probs' | 'logProbs' | 'logits' | 'scores';

/** @internal */
export const nativeKind = (kind: ScoreKind = 'probs'): NativeScoreKind => native().ScoreKind[kind];
/** @internal */
export const checkKind: Check<ScoreKind> = oneOf('probs', 'logProbs', 'logits', 'scores');
/** @internal */
export const checkVocabSize: Check<number> = integer(1, MAX_VOCABULARY);

/** @internal `count` rows of `width`: the items of `list`, or else in `flat` at `offset + row * stride`. */
export interface Rows {
  readonly name: string;
  readonly count: number;
  readonly width: number;
  readonly list: readonly unknown[] | undefined;
  /** Numbers, floats of any size, or the bits of float16 numbers. */
  readonly flat: ArrayLike<unknown>;
  readonly offset: number;
  readonly stride: number;
  /** Whether they are fed from the last to the first. */
  readonly backwards?: boolean;
}

/** @internal What three dimensions mean: [1, steps, vocabulary], or [rows, positions, vocabulary] read in one of two ways. */
export type Layout = 'steps' | 'last-position' | 'every-position';

/** @internal */
export const badScores = (message: string): BeamkitError => new BeamkitError('invalid-scores', message);

/** @internal The class of a typed array, also one from another realm; '' for anything else. */
export const typedArrayName = (value: unknown): string =>
  ArrayBuffer.isView(value) && 'length' in value ? (value as Float32Array)[Symbol.toStringTag] : '';

/** @internal */
export const isList = (value: unknown): value is ArrayLike<unknown> =>
  typeof value === 'object' && value !== null && Number.isInteger((value as ArrayLike<unknown>).length);

const isFloatArray = (value: unknown): value is ArrayLike<number> => typedArrayName(value).startsWith('Float');

/** @internal Transferring a buffer, as to a worker, empties it and every view of it. */
export function isDetached(value: unknown): boolean {
  const buffer = ArrayBuffer.isView(value) ? value.buffer : (value as ArrayBuffer);
  if (buffer?.byteLength !== 0) return false;
  // Node 20 has no ArrayBuffer.prototype.detached.
  try {
    new Uint8Array(buffer);
    return false;
  } catch {
    return true;
  }
}

/** @internal */
export const DETACHED = 'is empty because its buffer was detached, as when it is transferred to a worker; send a copy';

/** @internal */
export function rejectDetached(values: unknown, name: string): void {
  if (isList(values) && values.length === 0 && isDetached(values)) throw badScores(`${name} ${DETACHED}`);
}

/** @internal Checks that a value is a tensor whose `dims` fit its data. */
export function checkTensor(value: unknown, name: string): TensorLike {
  const { data, dims, type } = Object(value) as Partial<TensorLike>;
  if (!isList(data) || !Array.isArray(dims)) {
    throw badScores(
      `${name} must be a Float32Array, an array of rows or a tensor { data, dims }, not ${describe(value)}`,
    );
  }
  rejectDetached(data, `The data of ${name}`);
  if (!dims.every((size) => Number.isInteger(size) && size >= 0) || dims.reduce((a, b) => a * b, 1) !== data.length) {
    throw badScores(`${name} has dims [${dims.map(describe).join(', ')}], which do not fit its ${data.length} values`);
  }
  return { data, dims, type };
}

function flatRows(name: string, flat: ArrayLike<unknown>, count: number, width: number, positions = 1): Rows {
  const offset = (positions - 1) * width;
  return { name, count, width, list: undefined, flat, offset, stride: positions * width };
}

function tensorRows(scores: unknown, name: string, layout: Layout): Rows {
  const { data, dims, type } = checkTensor(scores, name);
  if (!isFloatArray(data) && !Array.isArray(data) && !(type === 'float16' && typedArrayName(data) === 'Uint16Array')) {
    throw badScores(`The data of ${name} must be floats, or a Uint16Array with type 'float16', not ${describe(data)}`);
  }
  if (dims.length === 2) return flatRows(name, data, dims[0], dims[1]);
  if (dims.length === 3 && layout === 'every-position') return flatRows(name, data, dims[0] * dims[1], dims[2]);
  if (dims.length === 3 && layout === 'steps') {
    if (dims[0] === 1) return flatRows(name, data, dims[1], dims[2]);
    throw badScores(`${name} is a batch of ${dims[0]}, with dims [${dims.join(', ')}]; pass each item of splitBatch()`);
  }
  if (dims.length === 3 && dims[1] > 0) return flatRows(name, data, dims[0], dims[2], dims[1]);
  throw badScores(`${name} must have dims [rows, vocabulary] or three such dims, not [${dims.join(', ')}]`);
}

/** The rows of nested arrays [batch, steps, vocabulary], as a tensor's `tolist()` gives. */
function unnested(batch: readonly unknown[], name: string, layout: Layout): readonly unknown[] {
  const wrong = batch.findIndex((item) => !Array.isArray(item));
  if (wrong >= 0) throw badScores(`Item ${wrong} of the batch ${name} must be an array of rows, as item 0 is`);
  const items = batch as unknown[][];
  if (layout === 'every-position') return items.flat();
  if (layout === 'last-position') return items.map((rows) => rows.at(-1));
  if (items.length > 1) throw badScores(`${name} is a batch of ${items.length} nested arrays; pass one item at a time`);
  return items[0];
}

function listRows(given: readonly unknown[], name: string, vocabSize: number | undefined, layout: Layout): Rows {
  const list = Array.isArray(given[0]) && isList(given[0][0]) ? unnested(given, name, layout) : given;
  const first = list[0];
  rejectDetached(first, `Row 0 of ${name}`);
  if (list.length > 0 && !isList(first)) {
    const advice = typeof first === 'number' ? '; a flat list must be a Float32Array or Float64Array' : '';
    throw badScores(`Row 0 of ${name} must be an array of numbers, not ${describe(first)}${advice}`);
  }
  const width = isList(first) ? first.length : (vocabSize ?? 0);
  return { name, count: list.length, width, list, flat: list, offset: 0, stride: width };
}

function anyRows(scores: unknown, vocabSize: number | undefined, layout: Layout, name: string): Rows {
  if (Array.isArray(scores)) return listRows(scores, name, vocabSize, layout);
  if (!isFloatArray(scores)) return tensorRows(scores, name, layout);
  rejectDetached(scores, name);
  if (vocabSize === undefined) {
    throw new BeamkitError('invalid-option', `A flat array of ${name} needs vocabSize, the length of a row`);
  }
  if (scores.length % vocabSize !== 0) {
    throw badScores(`${name} has ${scores.length} values, which is not a whole number of rows of ${vocabSize}`);
  }
  return flatRows(name, scores, scores.length / vocabSize, vocabSize);
}

/** @internal `vocabSize` shapes a flat array, and must agree with any other form; `source` says where it is from. */
export function readRows(
  scores: unknown,
  vocabSize: number | undefined,
  layout: Layout = 'steps',
  source = 'vocabSize is',
  name = 'scores',
): Rows {
  const rows = anyRows(scores, vocabSize, layout, name);
  if (vocabSize !== undefined && rows.width !== vocabSize) {
    throw badScores(`${name} has rows of ${rows.width} values, but ${source} ${vocabSize}`);
  }
  if (rows.width === 0 && rows.count > 0) throw badScores(`${name} has empty rows`);
  if (rows.width > MAX_VOCABULARY) throw overLimit('The vocabulary size', MAX_VOCABULARY, rows.width);
  if (rows.count > MAX_STEPS) throw overLimit('The number of rows', MAX_STEPS, rows.count);
  return rows;
}
