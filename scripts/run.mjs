import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** The full path of a program on PATH, or undefined. */
export function findProgram(name, path = process.env.PATH) {
  return path
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the project's root with its output shown, and exits if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) stop(`${program} failed${error ? `: ${error.message}` : ''}`);
}
