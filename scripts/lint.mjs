// Checks formatting, lints and types. With --fix, formats and applies safe fixes instead.
import { join } from 'node:path';
import { configure } from './cmake.mjs';
import { install } from './install.mjs';
import { outputOf, root, run } from './run.mjs';
import { tidy } from './tidy.mjs';
import { toolchain } from './toolchain.mjs';

const env = toolchain(['clang-format', 'clang-tidy']);
const output = (program, args) => outputOf(program, args, { env });
const files = (...patterns) => output('git', ['ls-files', '-co', '--exclude-standard', ...patterns]).split('\n');
const tool = (name, ...args) => run(join(root, 'node_modules/.bin', name), args);

install('.');
if (process.argv.includes('--fix')) {
  run('clang-format', ['-i', ...files('*.cpp', '*.hpp')], { env });
  tool('biome', 'check', '--write');
} else {
  run('clang-format', ['--dry-run', '--Werror', ...files('*.cpp', '*.hpp')], { env });
  tool('biome', 'ci', '--error-on-warnings');
  // The build checks the package's types, against those that Emscripten generates, and the demo needs the result.
  run(process.execPath, ['scripts/build.mjs']);
  install('web');
  tool('tsc', '-p', 'web');
  run(process.execPath, ['scripts/api-docs.mjs', '--check']);
  await tidy(files('src/*.cpp', 'tests/*.cpp'), ['-p', configure('native', env)], env);
  const emscriptenFlags = output('em++', ['-fwasm-exceptions', '--cflags']).split(/\s+/);
  const extraArguments = emscriptenFlags.map((flag) => `--extra-arg=${flag}`);
  await tidy(files('bindings/*.cpp'), ['-p', configure('wasm', env), ...extraArguments], env);
}
