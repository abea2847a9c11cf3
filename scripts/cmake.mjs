import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { root, run } from './run.mjs';
import { toolchain } from './toolchain.mjs';

/** Configures build/wasm or build/native, once, and returns the folder. */
export function configure(target, env = toolchain()) {
  const folder = join(root, 'build', target);
  if (!existsSync(join(folder, 'build.ninja'))) {
    const args = ['-S', root, '-B', folder, '-G', 'Ninja'];
    if (target === 'wasm') run('emcmake', ['cmake', ...args, '-DCMAKE_BUILD_TYPE=Release'], { env });
    else run('cmake', args, { env });
  }
  return folder;
}

export function compile(target) {
  const env = toolchain();
  const folder = configure(target, env);
  run('cmake', ['--build', folder, '--parallel', String(availableParallelism())], { env });
  return folder;
}
