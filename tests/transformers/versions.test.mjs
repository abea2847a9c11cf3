// The other files test the newest Transformers.js 4. This runs them on the oldest, and checks both versions' types.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { root } from '../../scripts/run.mjs';

const here = join(root, 'tests/transformers');
const files = readdirSync(here).filter((name) => name.endsWith('.test.mjs') && !/^(browser|versions)\./.test(name));

for (const name of files) {
  test(`${name} passes on Transformers.js 4.0.0`, () => {
    // A process of its own, because two versions of ONNX Runtime cannot share one.
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined, BEAMKIT_TRANSFORMERS: 'transformers-oldest' };
    const { status, stdout } = spawnSync(process.execPath, [join(here, name)], { env, encoding: 'utf8' });
    assert.equal(status, 0, stdout);
  });
}

for (const name of ['@huggingface/transformers', 'transformers-oldest']) {
  test(`calls are typed with ${name}`, () => {
    const paths = { '@huggingface/transformers': [join(root, 'tests/node_modules', name, 'types/transformers.d.ts')] };
    const options = { strict: true, skipLibCheck: true, target: 'esnext', module: 'preserve', types: [], paths };
    const program = ts.createProgram(
      [join(here, 'typed-calls.mts')],
      ts.convertCompilerOptionsFromJson(options, here).options,
    );
    const errors = ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
      const line = file?.getLineAndCharacterOfPosition(start).line + 1;
      return `${line}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    });
    assert.deepEqual(errors, []);
  });
}
