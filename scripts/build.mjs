// Compiles the WebAssembly module and bundles it with the TypeScript API into dist/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './cmake.mjs';
import { writeDeclarations } from './declarations.mjs';
import { install } from './install.mjs';
import { root } from './run.mjs';

install('.');
// Imports esbuild, which may only just have been installed.
const { writeBundles } = await import('./bundles.mjs');
const wasmFolder = compile('wasm');
rmSync(join(root, 'dist'), { recursive: true, force: true });
await writeBundles(wasmFolder);
writeDeclarations();
