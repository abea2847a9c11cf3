import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { install } from '../../scripts/install.mjs';
import { root } from '../../scripts/run.mjs';
import { assertSameList } from './compare.mjs';
import { recordedCalls } from './support.mjs';

install('examples/translate');
const { loadT5 } = await import('../../examples/translate/t5.mjs');
const folder = await checkpointFolder('t5-small');
const t5 = await loadT5(folder);

test("a scoring callback gives Python's 4-best lists of t5-small on 20 sentences", async () => {
  const calls = recordedCalls('t5-small', 'plain').slice(0, 20);
  assert.equal(calls.length, 20);
  for (const call of calls) assertSameList(await t5(call.input, call.options), call);
});

test('and with each rule switched on', async () => {
  const calls = recordedCalls('t5-small', 'rules');
  assert.equal(calls.length, 27);
  for (const call of calls) assertSameList(await t5(call.input, call.options), call);
});

test('the command prints ranked translations', () => {
  const args = ['examples/translate/translate.mjs', '--model', folder, '--beams', '2', 'The house is wonderful.'];
  const lines = execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' }).trim().split('\n');
  assert.equal(lines.length, 2);
  assert.match(lines[0], /^-0\.\d{3} Das Haus ist wunderbar\.$/);
});
