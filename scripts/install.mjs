// Installs the npm packages of a folder when its lock file has changed: `node scripts/install.mjs web`.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root, run } from './run.mjs';

export function install(folder) {
  const cwd = resolve(root, folder);
  const lock = readFileSync(join(cwd, 'package-lock.json'), 'utf8');
  const stamp = join(cwd, 'node_modules/.installed-lock');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  console.log(`Installing the npm packages of ${cwd}`);
  // Install scripts would build beamkit again, and onnxruntime-node's would download CUDA.
  run('npm', ['ci', '--ignore-scripts', '--include=dev'], { cwd });
  writeFileSync(stamp, lock);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) install(process.argv[2]);
