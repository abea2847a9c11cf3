// Runs clang-tidy on several files at once, and skips a file that has passed before with the same headers.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { cacheFolder } from './cache.mjs';
import { outputOf, root, stop } from './run.mjs';

const SETTINGS = ['.clang-tidy', 'CMakeLists.txt', 'scripts/toolchain.mjs'];
const INCLUDE_FOLDERS = ['src', 'tests/core', 'bindings/embind'];
const passedFolder = join(cacheFolder, 'clang-tidy');
const read = (file) => readFileSync(join(root, file), 'utf8');

/** A source and every header of this project that it includes, directly or not. */
function withHeaders(source) {
  const files = new Set([source]);
  for (const file of files) {
    for (const [, name] of read(file).matchAll(/^#include "(.+)"/gm)) {
      const paths = [dirname(file), ...INCLUDE_FOLDERS].map((folder) => join(folder, name));
      files.add(paths.find((path) => existsSync(join(root, path))) ?? stop(`Cannot find ${name}, included by ${file}`));
    }
  }
  return [...files];
}

export async function tidy(sources, args, env) {
  const version = outputOf('clang-tidy', ['--version'], { env });
  const pending = [...sources];
  const failed = [];

  async function check(source) {
    const inputs = [version, source, ...[...SETTINGS, ...withHeaders(source)].map(read)];
    const stamp = join(passedFolder, createHash('sha256').update(JSON.stringify(inputs)).digest('hex'));
    if (existsSync(stamp)) return;
    try {
      await promisify(execFile)('clang-tidy', ['--quiet', ...args, source], { cwd: root, env });
      writeFileSync(stamp, '');
    } catch (error) {
      console.error(error.stdout || error.message);
      failed.push(source);
    }
  }

  async function checkPending() {
    while (pending.length > 0) await check(pending.pop());
  }

  mkdirSync(passedFolder, { recursive: true });
  await Promise.all(Array.from({ length: availableParallelism() }, checkPending));
  if (failed.length > 0) stop(`clang-tidy failed on ${failed.join(', ')}`);
}
