// The compiler's output, which scripts/bundles.mjs provides under these names. Emscripten writes the types of a third,
// 'beamkit-glue', from the bindings.

/** The module's `size` bytes, sorted by scripts/wasm-streams.mjs and spelt by scripts/wasm-as-text.mjs. */
declare module 'beamkit-wasm' {
  export const size: number;
  /** One for each stream. */
  export const texts: string[];
  /** For each opcode, the streams of its operands: four bits each, the first lowest. */
  export const operands: number[];
  /** No byte from here on is an opcode. */
  export const codeEnd: number;
  /** Those of bytes 0 to 255, with spaces between. */
  export const spellings: string;
  /** A character with this code or a higher one starts a spelling of two. */
  export const firstPrefix: number;
}

declare module 'beamkit-compiled' {
  const module: WebAssembly.Module;
  export default module;
}
