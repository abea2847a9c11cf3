// Writes the package's types. They are one CommonJS set that the ES module entries re-export, so that `import` and
// `require` name the same classes.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

const ENTRIES = { index: 'index', transformers: 'transformers/index' };

const WEB_TYPES = `
// For projects with neither the DOM's nor Node's types. Where those are present, these merge with them.
declare global {
  interface AbortSignal {}
  interface ReadableStream<R> {}
}
`;

export function writeDeclarations() {
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
  writeFileSync(join(root, 'dist/types/package.json'), '{ "type": "commonjs" }\n');
  appendFileSync(join(root, 'dist/types/index.d.ts'), WEB_TYPES);
  for (const [entry, source] of Object.entries(ENTRIES)) {
    writeFileSync(join(root, `dist/${entry}.d.ts`), `export * from './types/${source}.js';\n`);
  }
}
