// Runs the README's samples that need a real model, from the packed tarball, in a project outside the checkout.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import wavefile from 'wavefile';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { root } from '../../scripts/run.mjs';
import { assertStatedOutputs, samplesOf } from '../js/manual.mjs';
import { emptyProject, installTarball, output } from '../package/consumer.mjs';
import { readClip } from './support.mjs';

const project = emptyProject();
installTarball(project);

function link(target, path) {
  mkdirSync(dirname(join(project, path)), { recursive: true });
  symlinkSync(target, join(project, path), 'junction');
}

link(join(root, 'tests/node_modules/@huggingface'), 'node_modules/@huggingface');
link(join(root, 'node_modules/zod'), 'node_modules/zod');
link(await checkpointFolder('whisper-tiny'), 'models/Xenova/whisper-tiny');
link(await checkpointFolder('smollm2'), 'models/HuggingFaceTB/SmolLM2-135M-Instruct');
writeFileSync(
  join(project, 'local-models.mjs'),
  `import { env } from '@huggingface/transformers';
  Object.assign(env, { localModelPath: 'models', allowRemoteModels: false });`,
);

function runSample(word) {
  const [{ code }, ...others] = samplesOf('README.md', 'js no-run').filter(({ code }) => code.includes(word));
  assert.equal(others.length, 0);
  const printed = output(project, process.execPath, ['--import=./local-models.mjs', '--input-type=module', '-e', code]);
  assertStatedOutputs(code, printed);
  return printed;
}

test('Whisper with hotwords', () => {
  const wave = new wavefile.WaveFile();
  wave.fromScratch(1, 16_000, '32f', readClip('librivox/sense_and_sensibility_01_austen_64kb-0870.wav'));
  writeFileSync(join(project, 'speech.wav'), wave.toBuffer());
  assert.match(runSample('whisper'), /leisure to consider/);
});

test('JSON from a chat model', () => assert.match(runSample('SmolLM2'), /customer/));
