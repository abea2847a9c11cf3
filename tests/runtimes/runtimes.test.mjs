// Every runtime and bundler must give the results of this process, bit for bit.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { assertSameResults } from '../package/consumer.mjs';
import { browser, closeBrowsers, pageOutput, serveFolder } from './browsers.mjs';
import { CURRENT_LTS, nodeFolder, project, serveWith, tool } from './project.mjs';

const assertPage = async (address, name = 'Chromium') => assertSameResults(await pageOutput(name, address));
const assertResponse = async (address) => assertSameResults(await (await fetch(address)).text());
after(closeBrowsers);

describe('runtimes', () => {
  const programs = ['import.mjs', 'require.cjs', 'mixed.mjs', 'threads.mjs'];
  const nodes = [20, 24, CURRENT_LTS].map((major) => [`Node ${major}`, [join(nodeFolder(major), 'bin/node')]]);
  for (const [name, [program, ...args]] of [...nodes, ['Bun', ['bun']], ['Deno', ['deno', 'run', '--allow-read']]]) {
    for (const file of programs) test(`${name}: ${file}`, () => assertSameResults(tool(program, ...args, file)));
  }

  test('workerd', async (t) => {
    // The conditions, and the treatment of .wasm files, are Wrangler's.
    const options = ['--bundle', '--format=esm', '--conditions=workerd,worker,browser', '--loader:.wasm=copy'];
    tool('esbuild', 'workerd/worker.mjs', ...options, '--asset-names=[name]', '--outdir=out/workerd');
    const command = (port) => ['workerd', 'serve', 'workerd/config.capnp', `--socket-addr=http=127.0.0.1:${port}`];
    await assertResponse(await serveWith(t, command));
  });

  for (const environment of ['node', 'jsdom']) {
    test(`Jest: ${environment}`, () => {
      tool('esbuild', 'scenario.mjs', '--format=cjs', '--outfile=out/scenario.cjs');
      tool('jest', `--env=${environment}`, '--testRegex=jest/.*cjs', '--runInBand');
      return assertSameResults(readFileSync(join(project, 'out/jest.json'), 'utf8'));
    });
  }
});

for (const name of ['Chromium', 'Firefox']) {
  describe(name, () => {
    const policy = (sources) => ({ 'Content-Security-Policy': `default-src 'none'; script-src ${sources}` });

    for (const page of ['script', 'worker']) {
      test(`a plain module ${page}, under a policy that adds only 'wasm-unsafe-eval'`, async (t) => {
        t.diagnostic(await (await browser(name)).version());
        await assertPage(
          `${await serveFolder(t, project, policy("'self' 'wasm-unsafe-eval'"))}/plain/${page}.html`,
          name,
        );
      });
    }

    test('a policy without it gives an error that names the remedy', async (t) => {
      const address = await serveFolder(t, project, policy("'self'"));
      assert.match(await pageOutput(name, `${address}/plain/script.html`), /^BeamkitError: .*'wasm-unsafe-eval'/);
    });
  });
}

describe('bundlers, with no configuration', () => {
  test('Vite: dev', async (t) => {
    await assertPage(await serveWith(t, (port) => ['vite', '--host', '127.0.0.1', '--port', port, '--force']));
  });

  test('Vite: build', async (t) => {
    tool('vite', 'build', '--outDir', 'out/vite');
    await assertPage(`${await serveFolder(t, join(project, 'out/vite'))}/index.html`);
  });

  const commands = {
    webpack: ['./page.mjs', '--mode=production', '--output-path=out', '--output-filename=page.js'],
    esbuild: ['page.mjs', '--bundle', '--minify', '--outfile=out/page.js'],
  };
  for (const [name, args] of Object.entries(commands)) {
    test(name, async (t) => {
      tool(name, ...args);
      writeFileSync(join(project, 'out/index.html'), '<!doctype html><script type="module" src="page.js"></script>');
      await assertPage(`${await serveFolder(t, project)}/out/index.html`);
    });
  }

  test('Next.js: a client component and a route handler', async (t) => {
    tool('next', 'build');
    const address = await serveWith(t, (port) => ['next', 'start', '-H', '127.0.0.1', '-p', port]);
    await assertPage(address);
    await assertResponse(`${address}/results`);
  });
});

test("the latest TypeScript accepts the types, and Transformers.js's tensors as Scores", () => {
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext'];
  assert.equal(tool('tsc', ...options, 'usage.ts', 'web-usage.ts'), '');
  // The declarations of Transformers.js itself do not pass the check.
  assert.equal(tool('tsc', ...options, '--skipLibCheck', 'transformers-usage.ts'), '');
});
