import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { install } from '../../scripts/install.mjs';
import { outputOf } from '../../scripts/run.mjs';

test('the extraction example prints the order in its sample message', async () => {
  install('examples/extract');
  const args = ['examples/extract/extract.mjs', '--model', await checkpointFolder('smollm2')];
  const { email, quantity } = JSON.parse(outputOf(process.execPath, args));
  assert.deepEqual({ email, quantity }, { email: 'maria@example.com', quantity: 3 });
});
