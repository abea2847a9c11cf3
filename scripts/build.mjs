// Compiles the WebAssembly module and bundles it with the TypeScript API into dist/.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './cmake.mjs';
import { install } from './install.mjs';
import { root, run } from './run.mjs';

install('.');
const { build } = await import('esbuild');
const wasmFolder = compile('wasm');
rmSync(join(root, 'dist'), { recursive: true, force: true });

for (const [format, extension] of Object.entries({ esm: 'js', cjs: 'cjs' })) {
  const common = { absWorkingDir: root, bundle: true, format, target: 'es2022', logLevel: 'warning' };
  await build({
    ...common,
    entryPoints: ['bindings/js/index.ts'],
    outfile: `dist/index.${extension}`,
    alias: { 'beamkit-glue': join(wasmFolder, 'beamkit.mjs'), 'beamkit-wasm': join(wasmFolder, 'beamkit.wasm') },
    loader: { '.wasm': 'binary' },
    // The glue would name a .wasm file beside it, which users' bundlers would then look for.
    define: { 'import.meta.url': '"file:///"' },
  });
  if (!existsSync(join(root, 'bindings/js/transformers/index.ts'))) continue;
  const shareCore = (bundler) =>
    bundler.onResolve({ filter: /^(\.\.\/)+index\.js$/ }, () => ({ path: `./index.${extension}`, external: true }));
  await build({
    ...common,
    entryPoints: ['bindings/js/transformers/index.ts'],
    outfile: `dist/transformers.${extension}`,
    plugins: [{ name: 'share-core', setup: shareCore }],
  });
}
run(process.execPath, ['node_modules/typescript/bin/tsc']);
