// Takes the place of wasm.ts in workerd, which compiles only the .wasm files that a worker imports.
import module from 'beamkit-compiled';

export const compileModule = (): WebAssembly.Module => module;
