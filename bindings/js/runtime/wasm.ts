// Starts the WebAssembly module from the text that is embedded in the bundle.
import { firstPrefix, size, spellings, text } from 'beamkit-wasm';
import { BeamkitError, outOfMemory } from './error.js';

function embeddedBytes(): Uint8Array<ArrayBuffer> {
  const byteOf = new Uint8Array(1 << 14);
  spellings.split(' ').forEach((spelling, byte) => {
    byteOf[spelling.charCodeAt(0) | (spelling.charCodeAt(1) << 7)] = byte;
  });
  const codes = new TextEncoder().encode(text);
  decodeInPlace(codes, byteOf, firstPrefix);
  return codes.subarray(0, size);
}

function decodeInPlace(codes: Uint8Array, byteOf: Uint8Array, prefix: number): void {
  for (let from = 0, to = 0, end = codes.length; from < end; ) {
    const code = codes[from++];
    codes[to++] = byteOf[code < prefix ? code : code | (codes[from++] << 7)];
  }
}

/** `start` compiles and runs the bytes. */
export function startModule<Module>(start: (bytes: Uint8Array) => Module): Module {
  if (typeof WebAssembly === 'undefined') {
    throw new BeamkitError('unsupported', 'beamkit needs WebAssembly, which this runtime lacks or has switched off');
  }
  const bytes = embeddedBytes();
  try {
    return start(bytes);
  } catch (cause) {
    if (cause instanceof RangeError) throw outOfMemory(cause);
    const message = WebAssembly.validate(bytes)
      ? "This runtime refused to compile WebAssembly. A Content-Security-Policy must allow 'wasm-unsafe-eval' in script-src."
      : 'beamkit needs WebAssembly SIMD and exception handling, and this runtime lacks one of them. Use a newer version.';
    throw new BeamkitError('unsupported', `${message} (${cause})`, { cause });
  }
}
