// These install the latest commit, not the working tree.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/run.mjs';
import { assertSameResults, emptyProject, output } from '../package/consumer.mjs';

test('npm install from a git URL builds the package', () => {
  const project = emptyProject();
  output(project, 'npm', ['install', `git+${pathToFileURL(join(root, '.git'))}`]);
  return assertSameResults(output(project, process.execPath, ['import.mjs']));
});

test('npm install in a clone, or in a folder that links to it, builds nothing', () => {
  const clone = join(emptyProject(), 'clone');
  output(root, 'git', ['clone', root, clone]);
  output(clone, 'npm', ['install']);
  output(join(clone, 'examples/speech'), 'npm', ['install']);
  assert.ok(existsSync(join(clone, 'examples/speech/node_modules/beamkit/CMakeLists.txt')));
  assert.ok(!existsSync(join(clone, 'node_modules/@huggingface')), 'The root must not fetch a model runtime');
  assert.ok(!existsSync(join(clone, 'build')));
});
