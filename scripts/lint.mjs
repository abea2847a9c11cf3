// Checks formatting, lints and types. With --fix, formats and applies safe fixes instead.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { compile, configure } from './cmake.mjs';
import { install } from './install.mjs';
import { outputOf, root, run } from './run.mjs';
import { toolchain } from './toolchain.mjs';

const env = toolchain(['clang-format', 'clang-tidy']);
const output = (program, args) => outputOf(program, args, { env });
const files = (...patterns) => output('git', ['ls-files', '-co', '--exclude-standard', ...patterns]).split('\n');
const tool = (name, ...args) => run(join(root, 'node_modules/.bin', name), args);

function tidy(sources, args) {
  const parallel = ['-P', String(availableParallelism()), '-n', '1'];
  const options = { env, input: sources.join('\n'), stdio: ['pipe', 'inherit', 'inherit'] };
  run('xargs', [...parallel, 'clang-tidy', '--quiet', ...args], options);
}

install('.');
if (process.argv.includes('--fix')) {
  run('clang-format', ['-i', ...files('*.cpp', '*.hpp')], { env });
  tool('biome', 'check', '--write');
} else {
  run('clang-format', ['--dry-run', '--Werror', ...files('*.cpp', '*.hpp')], { env });
  tool('biome', 'ci', '--error-on-warnings');
  // The TypeScript imports types that Emscripten generates.
  const wasmFolder = compile('wasm');
  tool('tsc', '--noEmit', '--emitDeclarationOnly', 'false');
  install('web');
  tool('tsc', '-p', 'web');
  tidy(files('src/*.cpp', 'tests/*.cpp'), ['-p', configure('native', env)]);
  const emscriptenFlags = output('em++', ['-fwasm-exceptions', '--cflags']).split(/\s+/);
  tidy(files('bindings/*.cpp'), ['-p', wasmFolder, ...emscriptenFlags.map((flag) => `--extra-arg=${flag}`)]);
  run(process.execPath, ['scripts/api-docs.mjs', '--check']);
}
