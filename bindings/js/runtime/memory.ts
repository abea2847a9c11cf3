import { heap, native } from './module.js';
import { releaseBuffers } from './transfer.js';

/** Bytes of WebAssembly heap that live objects use, and bytes reserved from the host. */
export function memoryUsage(): { used: number; reserved: number } {
  // The transfer buffers are kept between calls only for speed.
  releaseBuffers();
  return { used: native().usedBytes(), reserved: heap().u8.length };
}
