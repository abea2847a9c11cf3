// The wasm and WebGPU back ends in Chromium, against the uncached search in Node. SwiftShader stands in for a GPU.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { browserPath } from '../../scripts/browser.mjs';
import { root } from '../../scripts/run.mjs';
import { assertSameHypotheses, load, modelsFolder, SENTENCES, TASKS, textOf, uncached } from './support.mjs';

const here = join(root, 'tests/transformers');
const FOLDERS = {
  beamkit: join(root, 'dist'),
  library: join(root, 'tests/node_modules/@huggingface/transformers/dist'),
  ort: join(root, 'tests/node_modules/onnxruntime-web/dist'),
  models: modelsFolder,
  test: here,
};
const imports = {
  'beamkit/transformers': '/beamkit/transformers.js',
  '@huggingface/transformers': '/library/transformers.min.js',
};

const server = createServer((request, response) => {
  const [, folder, path] = request.url.match(/^\/([^/]*)(.*)/);
  if (folder in FOLDERS) return sirv(FOLDERS[folder], { dev: true })(Object.assign(request, { url: path }), response);
  response.setHeader('Content-Type', 'text/html');
  response.end(`<script type="importmap">${JSON.stringify({ imports })}</script>`);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const browser = await chromium.launch({
  executablePath: browserPath('Chromium'),
  args: ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
});
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${server.address().port}/`);
after(async () => {
  await browser.close();
  server.close();
});

const CASES = [
  ['wasm', 'tiny-bart', 'q8'],
  ['wasm', 'tiny-gpt2', 'fp32'],
  ['wasm', 'tiny-bart', 'fp16'],
  ['webgpu', 'tiny-bart', 'fp32'],
  ['webgpu', 'tiny-gpt2-flat-cache', 'fp32'],
];

for (const [device, name, dtype] of CASES) {
  test(`${name} in ${dtype} on ${device} matches, and releases its tensors after errors too`, async () => {
    const inputs = SENTENCES.slice(0, 2);
    const options = { num_beams: 4, max_new_tokens: 5, beamThreshold: 2 };
    const job = { task: TASKS[name], name, device, dtype, inputs, options };
    const { ranked, texts, ...rest } = await page.evaluate(
      async (job) => (await import('/test/page.mjs')).exercise(job),
      job,
    );
    const pipe = await load(name, { dtype });
    for (const [i, input] of inputs.entries()) {
      const expected = await uncached(pipe, input, { maxTokens: 5, beamThreshold: 2 });
      assertSameHypotheses(ranked[i], expected, dtype === 'fp16' ? 2e-2 : 2e-3);
      assert.equal(texts[i], textOf(pipe, expected[0]));
    }
    assert.deepEqual(rest, { errors: ['AbortError', 'TypeError'], leaked: 0, usedGpu: device === 'webgpu' });
  });
}

test('on webgpu, drafts are cut back and a cache serves the next turn', async () => {
  const job = { name: 'tiny-gpt2', device: 'webgpu', input: 'the cat sees a dog the cat sees a dog the cat sees a' };
  const { first, second, leaked } = await page.evaluate(
    async (job) => (await import('/test/page.mjs')).draftAndContinue(job),
    job,
  );
  const pipe = await load(job.name);
  const greedy = (input) => uncached(pipe, input, { beamWidth: 1, maxTokens: 12, bannedTokens: [1] });
  assertSameHypotheses([first], await greedy(job.input), 2e-3);
  assertSameHypotheses(second, await greedy(`${job.input} ${first.text} again`), 2e-3);
  assert.equal(leaked, 0);
});
