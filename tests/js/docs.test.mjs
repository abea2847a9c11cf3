// Runs every ```js sample of the manual in a project outside the checkout that has installed the packed tarball.
import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { root } from '../../scripts/run.mjs';
import { emptyProject, installTarball, output } from '../package/consumer.mjs';
import { assertStatedOutputs, brokenLinks, PAGES, samplesOf, statedOutputs } from './manual.mjs';

const project = emptyProject();
installTarball(project);
cpSync(join(root, 'node_modules/zod'), join(project, 'node_modules/zod'), { recursive: true });
const run = (...args) => output(project, process.execPath, args);

for (const page of PAGES) {
  for (const { line, code } of samplesOf(page, 'js')) {
    test(`${page}:${line}`, () => assertStatedOutputs(code, run('--input-type=module', '-e', code)));
  }
}

test('every stated output is checked, wherever its call stands', () => {
  const code = 'const a = f(); // a remark\nconsole.log(\n  1,\n); // 1\nif (a) {\n  show(2); // 2\n}';
  assert.deepEqual(statedOutputs(code), ['1', '2']);
  assert.throws(() => assertStatedOutputs(code, '1\n3'), /2 is not among/);
  assert.throws(() => assertStatedOutputs(code, '2\n1'), /2 is not among/);
});

test('every link leads to a file, and to a heading in it', () => {
  assert.deepEqual([...PAGES, 'CONTRIBUTING.md', 'CHANGELOG.md'].flatMap(brokenLinks), []);
});

test('the quick start shows a beam beating greedy search', () => {
  cpSync(join(root, 'examples/quick-start.mjs'), join(project, 'quick-start.mjs'));
  assert.match(run('quick-start.mjs'), /greedy +the cat.*\n +beam #1 +a bird/);
});
