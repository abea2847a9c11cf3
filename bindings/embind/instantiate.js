// Emscripten puts this at the top of its glue. Its own instantiateWasm hook is asynchronous in 4.0.9, so this takes
// the place of the synchronous loader, and lets bindings/js/runtime/module.ts supply the instance.
instantiateSync = (_file, imports) => [Module.instantiate(imports)];
// There is no file to find, and not every runtime has URL.
findWasmBinary = () => '';
