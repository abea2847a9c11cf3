import assert from 'node:assert/strict';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { root } from '../../scripts/run.mjs';
import { assertSameResults, emptyProject, installTarball, output } from './consumer.mjs';

const project = emptyProject();
const { tarball, paths } = installTarball(project);
const node = (...args) => output(project, process.execPath, args);
const installed = (path) => fileURLToPath(new URL(`../node_modules/${path}`, import.meta.url));
const bundle = (options) => buildSync({ absWorkingDir: project, bundle: true, minify: true, ...options });

describe('the tarball', () => {
  test('holds the build and the licences, and no sources or tests', () => {
    const outsideBuild = paths.filter((path) => !path.startsWith('dist/') && path !== 'README.md');
    assert.deepEqual(outsideBuild.toSorted(), ['LICENSE', 'THIRD-PARTY-NOTICES.md', 'package.json']);
  });

  test('has a notice for each library that is compiled or bundled in', () => {
    const notices = readFileSync(join(project, 'node_modules/beamkit/THIRD-PARTY-NOTICES.md'), 'utf8');
    const declared = readFileSync(join(root, 'CMakeLists.txt'), 'utf8').matchAll(/^use_library\(\S+ \S+\/(\S+)/gm);
    // esbuild heads each bundled file with its path.
    const bundles = ['index', 'transformers'].map((name) => readFileSync(join(root, `dist/${name}.js`), 'utf8'));
    const bundled = bundles.join('\n').matchAll(/^\/\/ node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
    for (const name of [...[...declared, ...bundled].map((match) => match[1]), 'Emscripten', 'musl', 'LLVM']) {
      assert.ok(notices.includes(`\n## ${name}`), `No notice for ${name}`);
    }
  });

  test('satisfies publint', () => assert.match(node(installed('.bin/publint'), '--strict', tarball), /All good/));
  test('satisfies arethetypeswrong', () => assert.match(node(installed('.bin/attw'), tarball), /No problems found/));
});

describe('Node', () => {
  const requiresModules = process.features.require_module;
  test('import', () => assertSameResults(node('import.mjs')));
  test('require', () => assertSameResults(node('require.cjs')));
  test('require, where it cannot load ES modules', { skip: !requiresModules }, () =>
    assertSameResults(node('--no-experimental-require-module', 'require.cjs')),
  );
  test('import and require share their classes', { skip: !requiresModules }, () =>
    assertSameResults(node('mixed.mjs')),
  );
  test('worker_threads', () => assertSameResults(node('threads.mjs')));
});

describe('esbuild', () => {
  for (const [platform, format] of [
    ['browser', 'iife'],
    ['node', 'cjs'],
  ]) {
    test(`one minified copy serves import and require, for ${platform}`, () => {
      assert.deepEqual(bundle({ entryPoints: ['mixed.mjs'], platform, format, outfile: 'bundle.cjs' }).warnings, []);
      return assertSameResults(node('bundle.cjs'));
    });
  }

  test('a browser bundle of everything is at most 265 kB gzipped', (t) => {
    const gzipped = (...names) => {
      const stdin = { contents: names.map((name) => `export * from '${name}';`).join(''), resolveDir: project };
      return gzipSync(bundle({ stdin, format: 'esm', write: false }).outputFiles[0].contents).length;
    };
    const everything = gzipped('beamkit', 'beamkit/transformers');
    t.diagnostic(`beamkit: ${gzipped('beamkit')} bytes; with beamkit/transformers: ${everything} bytes`);
    assert.ok(everything <= 265_000, `${everything} bytes`);
  });
});

describe('the types compile with skipLibCheck off', () => {
  const strict = { strict: true, noEmit: true, skipDefaultLibCheck: true, target: 'es2022', types: [] };
  const forNode = { module: 'node16', lib: ['es2022'] };
  const projects = {
    'for a browser, with ONNX Runtime': [{ module: 'preserve' }, 'usage.ts', 'web-usage.ts', 'onnx-usage.ts'],
    'for Node, without the DOM': [
      { ...forNode, types: ['node'], typeRoots: [installed('@types')] },
      'usage.ts',
      'usage.cts',
      'web-usage.ts',
    ],
    'with the language alone': [{ ...forNode, exactOptionalPropertyTypes: true }, 'usage.ts'],
  };
  copyFileSync(join(project, 'usage.ts'), join(project, 'usage.cts'));
  cpSync(installed('onnxruntime-common'), join(project, 'node_modules/onnxruntime-common'), { recursive: true });
  for (const [name, [options, ...files]] of Object.entries(projects)) {
    test(name, () => {
      const config = { compilerOptions: { ...strict, ...options }, files };
      writeFileSync(join(project, 'tsconfig.json'), JSON.stringify(config));
      assert.equal(node(join(root, 'node_modules/typescript/bin/tsc')), '');
    });
  }
});
