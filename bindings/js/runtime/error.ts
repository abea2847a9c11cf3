/** @internal In the order of ErrorCode in src/base/error.hpp. */
export const NATIVE_ERROR_CODES: readonly ErrorCode[] = [
  'invalid-option',
  'invalid-scores',
  'invalid-model',
  'no-hypothesis',
  'limit',
  'unsupported',
  'internal',
];

/**
 * - `invalid-option`: the message names the option; unknown keys count.
 * - `invalid-scores`: the message names the row and token, or the expected and given shapes.
 * - `invalid-model`: a language model cannot be read or does not fit the labels.
 * - `no-hypothesis`: the scores or constraints leave no possible sequence.
 * - `limit`: past a documented size limit, or out of memory.
 * - `disposed`: the object was disposed of.
 * - `unsupported`: a setting or runtime that beamkit cannot honour.
 * - `internal`: a fault in beamkit itself; the message has its cause.
 */
export type ErrorCode =
  | 'invalid-option'
  | 'invalid-scores'
  | 'invalid-model'
  | 'no-hypothesis'
  | 'limit'
  | 'disposed'
  | 'unsupported'
  | 'internal';

/** Every failure of beamkit itself. The module stays usable after one. */
export class BeamkitError extends Error {
  override readonly name = 'BeamkitError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal The built-in type of an object, also one from another realm. */
export const typeName = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

/** @internal A value as an error message shows it. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return `a value of type ${typeName(value)}`;
  return typeof value === 'bigint' ? `${value}n` : String(value);
}

/** @internal */
export const outOfMemory = (cause: unknown): BeamkitError =>
  new BeamkitError('limit', `Out of memory (${cause})`, { cause });

/** @internal Runs something that can fail only for want of memory. */
export function allocate<Result>(create: () => Result): Result {
  try {
    return create();
  } catch (cause) {
    throw outOfMemory(cause);
  }
}
