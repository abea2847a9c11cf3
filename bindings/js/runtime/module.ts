// Instantiates the WebAssembly module at first use, and turns its errors into BeamkitErrors.
import createModule, { type MainModule } from 'beamkit-glue';
import { BeamkitError, NATIVE_ERROR_CODES } from './error.js';
import { startModule } from './wasm.js';

/** The generated types allow null for any pointer, but a call that fails throws instead. */
type WithoutNulls<Members> = {
  [Name in keyof Members]: Members[Name] extends (...args: infer Arguments) => infer Result
    ? (...args: Arguments) => Native<NonNullable<Result>>
    : WithoutNulls<Members[Name]>;
};

/** An Embind object, given its generated type. */
export type Native<Value> = Value extends { delete(): void } ? WithoutNulls<Value> & Value : Value;

/** Views of the heap. Any call into the module may replace them, so never keep one across a call. */
export interface Heap {
  readonly u8: Uint8Array;
  readonly u16: Uint16Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
}

type NativeFunction = (this: unknown, ...args: unknown[]) => unknown;

let exported: WithoutNulls<MainModule> | undefined;
let memory: WebAssembly.Memory;
let views: Heap;
/** Where guard.cpp's PendingError lies, in 4-byte words. */
let pendingError = 0;

const viewsOf = (buffer: ArrayBuffer): Heap => ({
  u8: new Uint8Array(buffer),
  u16: new Uint16Array(buffer),
  i32: new Int32Array(buffer),
  f32: new Float32Array(buffer),
  f64: new Float64Array(buffer),
});

export function heap(): Heap {
  // Growing the memory empties the old views.
  if (views.u8.length === 0) views = viewsOf(memory.buffer);
  return views;
}

function takeError(): BeamkitError {
  const { i32, u8 } = heap();
  const code = NATIVE_ERROR_CODES[i32[pendingError]];
  const start = 4 * (pendingError + 2);
  i32[pendingError] = -1;
  return new BeamkitError(code, new TextDecoder().decode(u8.subarray(start, start + i32[pendingError + 1])));
}

function throwing(call: NativeFunction): NativeFunction {
  return function (...args) {
    const result = call.apply(this, args);
    if (heap().i32[pendingError] >= 0) throw takeError();
    return result;
  };
}

/** A copy of the module's functions that throw the error they left pending. Classes' methods are wrapped in place. */
function withErrors(members: object): object {
  const wrapped = Object.entries(members).flatMap(([name, member]) => {
    // The values of enumerations are objects.
    if (typeof member !== 'function') return [[name, member]];
    if (name[0] === name[0].toLowerCase()) return [[name, throwing(member)]];
    Object.assign(member.prototype, withErrors(member.prototype));
    return [[name, withErrors(member)]];
  });
  return Object.fromEntries(wrapped);
}

function instantiate(): WithoutNulls<MainModule> {
  // There is no file to locate, and the glue's own way needs URL, which not every runtime has.
  const module = startModule((wasmBinary) => createModule({ wasmBinary, locateFile: () => '' }));
  memory = module.wasmMemory;
  views = viewsOf(memory.buffer);
  pendingError = module.pendingErrorAddress() / 4;
  return withErrors(module) as WithoutNulls<MainModule>;
}

/** The Embind functions, classes and enumerations. */
export function native(): WithoutNulls<MainModule> {
  exported ??= instantiate();
  return exported;
}
