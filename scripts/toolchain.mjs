// Provides the pinned toolchain: from PATH, else from conda-forge, else from emsdk.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder } from './cache.mjs';
import { findProgram, outputOf, run, stop } from './run.mjs';

const VERSION = '4.0.9';
/** The commit that emsdk's tag of that version names. */
const EMSDK_REVISION = '3bcf1dcd01f040f370e10fe673a092d9ed79ebb5';
/** conda-forge's Emscripten brings Binaryen 117, which fails at -O3. */
const BINARYEN = 121;
const CONDA_PACKAGES = [
  `emscripten=${VERSION}`,
  ...['cmake', 'ninja', 'clang-tools=21', 'catch2=3', 'xsimd=14', 'fast_float=8.1', 'unordered_dense=4'],
];
const REMEDIES = {
  cmake: 'CMake 3.24 or later (apt install cmake, brew install cmake)',
  ninja: 'Ninja (apt install ninja-build, brew install ninja)',
  git: 'Git (apt install git, brew install git)',
  python3: 'Python 3 (apt install python3, brew install python)',
  'clang-format': 'clang-format 21 (pip install "clang-format==21.*")',
  'clang-tidy': 'clang-tidy 21 (pip install "clang-tidy==21.*")',
};
const home = join(cacheFolder, `toolchain-${VERSION}`);
const pathWith = (folder) => folder + delimiter + process.env.PATH;

function requirePrograms(names, path) {
  const missing = names.filter((name) => !findProgram(name, path)).map((name) => REMEDIES[name]);
  if (missing.length > 0) stop(`Install ${missing.join(' and ')}; or install micromamba, which provides every tool.`);
}

/** Fills a folder of the cache once. An interrupted attempt starts again. */
function provide(name, description, fill) {
  const folder = join(home, name);
  const stamp = join(folder, '.complete');
  if (!existsSync(stamp)) {
    console.log(`Installing ${description} in ${folder}. This happens once.`);
    rmSync(folder, { recursive: true, force: true });
    fill(folder);
    writeFileSync(stamp, '');
  }
  return folder;
}

function fromConda(conda) {
  const create = (packages) => (prefix) =>
    run(conda, ['create', '-y', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
  const tools = provide('tools', `Emscripten ${VERSION} and the C++ tools (2 GB)`, create(CONDA_PACKAGES));
  const binaryen = provide('binaryen', 'Binaryen', create([`binaryen=${BINARYEN}`]));
  // conda-forge's Catch2 links only with the same prefix's compiler.
  const CXX = join(tools, 'bin/clang++');
  return { PATH: pathWith(join(tools, 'bin')), EM_BINARYEN_ROOT: binaryen, CMAKE_PREFIX_PATH: tools, CXX };
}

function fromEmsdk() {
  requirePrograms(['git', 'python3', 'cmake', 'ninja']);
  const emsdk = provide('emsdk', `Emscripten ${VERSION}`, (folder) => {
    run('git', ['clone', 'https://github.com/emscripten-core/emsdk.git', folder]);
    run('git', ['checkout', '--detach', EMSDK_REVISION], { cwd: folder });
    for (const verb of ['install', 'activate']) run(join(folder, 'emsdk'), [verb, VERSION], { cwd: folder });
  });
  return { PATH: pathWith(join(emsdk, 'upstream/emscripten')) };
}

function isOnPath() {
  if (!findProgram('emcc') || outputOf('emcc', ['-dumpversion']).split('-')[0] !== VERSION) return false;
  const optimizer = join(outputOf('em-config', ['BINARYEN_ROOT']), 'bin/wasm-opt');
  return Number(outputOf(optimizer, ['--version']).match(/\d+/)) >= BINARYEN;
}

function locate() {
  if (isOnPath()) return {};
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => findProgram(name));
  return conda || existsSync(join(home, 'tools/.complete')) ? fromConda(conda) : fromEmsdk();
}

/** Environment variables under which Emscripten, CMake, Ninja and `extraPrograms` run. */
export function toolchain(extraPrograms = []) {
  const env = { ...process.env, ...locate() };
  requirePrograms(['cmake', 'ninja', ...extraPrograms], env.PATH);
  return env;
}
