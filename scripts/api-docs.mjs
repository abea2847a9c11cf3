// Writes docs/api.md from the TypeScript sources. With --check, fails instead if that would change it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './cmake.mjs';
import { install } from './install.mjs';
import { outputOf, root, stop } from './run.mjs';

install('.');
// The sources import types that Emscripten generates.
compile('wasm');
const { renderReference } = await import('./api-docs/render.mjs');
const biome = join(root, 'node_modules/.bin/biome');
const input = await renderReference();
const reference = `${outputOf(biome, ['format', '--stdin-file-path=docs/api.md'], { input })}\n`;
const file = join(root, 'docs/api.md');
if (!process.argv.includes('--check')) writeFileSync(file, reference);
else if (readFileSync(file, 'utf8') !== reference) stop('docs/api.md is out of date. Run `npm run docs:api`.');
