import { createRequire } from 'node:module';
import { install, root } from './install.mjs';

export { root };

/** One of the root's packages. They load late because a fresh clone has none yet. */
function library(name) {
  install('.');
  return createRequire(import.meta.url)(name);
}

/** The full path of a program on PATH, or undefined. */
export const findProgram = (name, path) => library('which').sync(name, { path, nothrow: true }) ?? undefined;

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the project's root with its output shown, and exits if it fails. */
export function run(program, args, options = {}) {
  // Node alone cannot start the batch files that npm and Emscripten are on Windows.
  const { status, error, stdout } = library('cross-spawn').sync(program, args, {
    cwd: root,
    stdio: 'inherit',
    ...options,
  });
  if (status !== 0) stop(`${program} failed${error ? `: ${error.message}` : ''}`);
  return stdout;
}

/** Runs a program in the same way, and returns what it prints. */
export const outputOf = (program, args, options = {}) =>
  run(program, args, { stdio: ['pipe', 'pipe', 'inherit'], encoding: 'utf8', ...options }).trimEnd();
