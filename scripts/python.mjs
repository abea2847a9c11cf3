// Python environments for exporting models and recording reference outputs. Each is named after a
// pinned file in scripts/requirements and is made in the cache folder at first use.
//
//   node scripts/python.mjs <environment> [arguments for python]
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder } from './cache.mjs';

// Progress goes to stderr, so that a caller's stdout stays its own.
const run = (command, args) => execFileSync(command, args, { stdio: ['ignore', 2, 2] });

/** The path of the environment's interpreter. */
export function pythonEnvironment(name) {
  const requirements = fileURLToPath(new URL(`requirements/${name}.txt`, import.meta.url));
  const version = createHash('sha256').update(readFileSync(requirements)).digest('hex').slice(0, 8);
  const folder = join(cacheFolder, 'python', `${name}-${version}`);
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const complete = join(folder, 'complete');
  if (!existsSync(complete)) {
    console.error(`Installing the Python environment '${name}' in ${folder}`);
    run('python3', ['-m', 'venv', folder]);
    // uv links its cached files, so the environments share one copy of torch.
    run(python, ['-m', 'pip', 'install', '--quiet', 'uv']);
    run(python, ['-m', 'uv', 'pip', 'install', '--python', python, '--requirements', requirements]);
    writeFileSync(complete, '');
  }
  return python;
}

export function runPython(name, args) {
  run(pythonEnvironment(name), args);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, ...args] = process.argv.slice(2);
  execFileSync(pythonEnvironment(name), args, { stdio: 'inherit' });
}
