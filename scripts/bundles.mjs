// Bundles the TypeScript API with the compiler's output, once for each kind of runtime in package.json's exports.
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './run.mjs';
import { wasmAsText } from './wasm-as-text.mjs';

const plugin = (name, setup) => ({ name, setup });
const redirect = (filter, result) => plugin('redirect', (bundler) => bundler.onResolve({ filter }, () => result));

const embedWasm = plugin('embed-wasm', (bundler) =>
  bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
    contents: JSON.stringify(wasmAsText(readFileSync(path))),
    loader: 'json',
  })),
);

const WORKERD_LOADER = join(root, 'bindings/js/runtime/wasm-workerd.ts');
const importWasm = [
  redirect(/^\.\/wasm\.js$/, { path: WORKERD_LOADER }),
  redirect(/^beamkit-compiled$/, { path: './beamkit.wasm', external: true }),
];

// Bundlers take the ES module, so the CommonJS one may count on Node. Jest's jsdom hides these two globals.
const TEXT_CODECS = { js: `'use strict';\nconst { TextDecoder, TextEncoder } = require('node:util');` };

// workerd has no finalizers before the compatibility date 2025-05-05. They are only the backstop to dispose().
const FINALIZERS = { js: 'const { FinalizationRegistry = class { register() {} unregister() {} } } = globalThis;' };

const TARGETS = [
  { format: 'esm', folder: 'dist', extension: 'js', plugins: [embedWasm] },
  { format: 'cjs', folder: 'dist', extension: 'cjs', plugins: [embedWasm], banner: TEXT_CODECS },
  {
    format: 'esm',
    folder: 'dist/workerd',
    extension: 'js',
    plugins: importWasm,
    inject: [WORKERD_LOADER],
    banner: FINALIZERS,
  },
];

export async function writeBundles(wasmFolder) {
  const wasm = join(wasmFolder, 'beamkit.wasm');
  for (const { format, folder, extension, ...core } of TARGETS) {
    const common = { absWorkingDir: root, bundle: true, format, target: 'es2022', logLevel: 'warning' };
    await build({
      ...common,
      entryPoints: ['bindings/js/index.ts'],
      outfile: `${folder}/index.${extension}`,
      alias: { 'beamkit-glue': join(wasmFolder, 'beamkit.mjs'), 'beamkit-wasm': wasm },
      // The glue would name a .wasm file beside it, which users' bundlers would then look for.
      define: { 'import.meta.url': '"file:///"' },
      ...core,
    });

    await build({
      ...common,
      entryPoints: ['bindings/js/transformers/index.ts'],
      outfile: `${folder}/transformers.${extension}`,
      plugins: [redirect(/^(\.\.\/)+index\.js$/, { path: `./index.${extension}`, external: true })],
    });
  }
  copyFileSync(wasm, join(root, 'dist/workerd/beamkit.wasm'));
}
