import bytes from 'beamkit-wasm';

export function compileModule(): WebAssembly.Module {
  return new WebAssembly.Module(bytes);
}
