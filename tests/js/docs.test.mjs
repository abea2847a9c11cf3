// Runs every ```js sample in the docs. Where a line that prints ends in a comment, the comment is its output.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { root } from '../../scripts/run.mjs';

const run = (...args) => execFileSync(process.execPath, args, { cwd: root }).toString();
const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];

for (const page of pages.filter((name) => name.endsWith('.md'))) {
  const samples = readFileSync(join(root, page), 'utf8').matchAll(/^```js\n(.*?)^```/gms);
  for (const [index, [, code]] of [...samples].entries()) {
    test(`${page}, sample ${index + 1}`, () => {
      const printed = run('--input-type=module', '-e', code).split('\n');
      for (const [, expected] of code.matchAll(/^(?:console\.log|best|all)\(.*\); \/\/ (.*)$/gm)) {
        assert.ok(printed.includes(expected), `${expected} is not among:\n${printed.join('\n')}`);
        printed.splice(0, printed.indexOf(expected) + 1);
      }
    });
  }
}

test('the quick start shows a beam beating greedy search', () => {
  assert.match(run('examples/quick-start.mjs'), /greedy +the cat.*\n +beam #1 +a bird/);
});
