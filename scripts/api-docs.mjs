// Writes docs/api.md from the TypeScript sources. With --check, fails instead if that would change it.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install } from './install.mjs';
import { root, stop } from './run.mjs';

install('.');
install('scripts/api-docs');
const { renderReference } = await import('./api-docs/render.mjs');
const biome = join(root, 'node_modules/.bin/biome');
const options = { cwd: root, input: await renderReference(), encoding: 'utf8' };
const reference = execFileSync(biome, ['format', '--stdin-file-path=docs/api.md'], options);
const file = join(root, 'docs/api.md');
if (!process.argv.includes('--check')) writeFileSync(file, reference);
else if (readFileSync(file, 'utf8') !== reference) stop('docs/api.md is out of date. Run `npm run docs:api`.');
