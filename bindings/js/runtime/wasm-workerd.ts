// Takes the place of wasm.ts in workerd, which compiles only the .wasm files that a worker imports.
import module from 'beamkit-compiled';
import { allocate } from './error.js';

export const startModule = <Module>(start: (bytes: Uint8Array) => Module): Module =>
  allocate(() => start(new Uint8Array()));

/** Emscripten has no setting for starting a compiled module at once, so the bundle has this for WebAssembly.Module. */
function ImportedModule(): WebAssembly.Module {
  return module;
}

export { ImportedModule as 'WebAssembly.Module' };
