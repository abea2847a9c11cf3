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

/** Row-major [rows, vocabulary]: flat, as an array of rows, or as a tensor. Never modified. */
export type Scores = FloatArray | readonly ArrayLike<number>[] | TensorLike;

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

/** @internal Checks that a value is a tensor whose `dims` fit its data. */
export function checkTensor(value: unknown, name: string): TensorLike {
  const { data, dims, type } = Object(value) as Partial<TensorLike>;
  if (!isList(data) || !Array.isArray(dims)) {
    throw badScores(
      `${name} must be a Float32Array, an array of rows or a tensor { data, dims }, not ${describe(value)}`,
    );
  }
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

function listRows(list: readonly unknown[], name: string, vocabSize: number | undefined): Rows {
  const first = list[0];
  if (list.length > 0 && !isList(first)) {
    const advice = typeof first === 'number' ? '; a flat list must be a Float32Array or Float64Array' : '';
    throw badScores(`Row 0 of ${name} must be an array of numbers, not ${describe(first)}${advice}`);
  }
  const width = isList(first) ? first.length : (vocabSize ?? 0);
  return { name, count: list.length, width, list, flat: list, offset: 0, stride: width };
}

function anyRows(scores: unknown, vocabSize: number | undefined, layout: Layout, name: string): Rows {
  if (Array.isArray(scores)) return listRows(scores, name, vocabSize);
  if (!isFloatArray(scores)) return tensorRows(scores, name, layout);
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
