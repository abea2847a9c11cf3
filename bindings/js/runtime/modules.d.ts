// The compiler's output, which scripts/build.mjs bundles under these names.

declare module 'beamkit-glue' {
  /** Fills `module` with the Embind functions and classes before it returns. */
  export default function createModule(module: object): unknown;
}

declare module 'beamkit-wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
