// Installs the npm packages that a folder's code needs, unless they are up to date: `node scripts/install.mjs web`.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

function nearestPackage(folder) {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('There is no package.json in this folder or above it');
  return nearestPackage(dirname(folder));
}

export function install(folder) {
  const cwd = nearestPackage(resolve(root, folder));
  // The examples and the runtime tests' project stand for users' projects, so they have no lock file.
  const locked = existsSync(join(cwd, 'package-lock.json'));
  const wanted = readFileSync(join(cwd, locked ? 'package-lock.json' : 'package.json'), 'utf8');
  const stamp = join(cwd, 'node_modules/.installed');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error(`Installing the npm packages of ${cwd}`);
  const command = locked ? 'npm ci' : 'npm install --no-package-lock';
  // Install scripts would build beamkit again, and onnxruntime-node's would download CUDA.
  execSync(`${command} --ignore-scripts --include=dev`, { cwd, stdio: ['ignore', 2, 2] });
  writeFileSync(stamp, wanted);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) install(process.argv[2] ?? '.');
