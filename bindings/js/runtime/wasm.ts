// Starts the WebAssembly module from the text that is embedded in the bundle.
import { codeEnd, firstPrefix, operands, size, spellings, texts } from 'beamkit-wasm';
import { BeamkitError, outOfMemory } from './error.js';

function embeddedBytes(): Uint8Array<ArrayBuffer> {
  const byteOf = new Uint8Array(1 << 14);
  spellings.split(' ').forEach((spelling, byte) => {
    byteOf[spelling.charCodeAt(0) | (spelling.charCodeAt(1) << 7)] = byte;
  });
  const streams = texts.map((text) => new TextEncoder().encode(text));
  const bytes = new Uint8Array(size);
  mergeStreams(streams, byteOf, bytes);
  return bytes;
}

/** Undoes scripts/wasm-streams.mjs and the spelling in one pass. */
function mergeStreams(streams: Uint8Array[], byteOf: Uint8Array, bytes: Uint8Array): void {
  const OPCODES = 1;
  const places = new Int32Array(streams.length);
  for (let to = 0, pending = 0; to < bytes.length; to++) {
    const stream = pending & 15 || OPCODES;
    const code = streams[stream][places[stream]++];
    const byte = byteOf[code < firstPrefix ? code : code | (streams[stream][places[stream]++] << 7)];
    bytes[to] = byte;
    if (pending === 0) pending = to < codeEnd ? operands[byte] : 0;
    else if (byte < 128) pending >>= 4;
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
