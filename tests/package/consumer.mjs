// A project outside the checkout that has installed beamkit from its tarball, as a user's would.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../../scripts/run.mjs';
import { runScenario } from './programs/scenario.mjs';

/** What a program prints. It must succeed. */
export function output(cwd, program, args, env = {}) {
  // Without what npm and the test runner tell their children about the checkout.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_config_local_|NODE_TEST_)/.test(name));
  const options = { cwd, encoding: 'utf8', timeout: 1_800_000, env: { ...Object.fromEntries(inherited), ...env } };
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(' ')} failed: ${error ?? ''}\n${stdout}\n${stderr}`);
  return stdout.trim();
}

/** A new project that holds the programs of these tests, and is removed when the process ends. */
export function emptyProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'beamkit-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  return addPrograms(folder);
}

export function addPrograms(folder) {
  cpSync(new URL('programs', import.meta.url), folder, { recursive: true });
  return folder;
}

/** Packs the current build and installs it in `folder`. Returns the tarball's path and the paths inside it. */
export function installTarball(folder) {
  const report = output(root, 'npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', folder]);
  const [{ filename, files }] = Object.values(JSON.parse(report));
  const tarball = join(folder, filename);
  rmSync(join(folder, 'node_modules/beamkit'), { recursive: true, force: true });
  output(folder, 'npm', ['install', '--no-save', '--no-audit', '--ignore-scripts', '--prefer-offline', tarball]);
  return { tarball, paths: files.map(({ path }) => path) };
}

/** Compares a runtime's results, bit for bit, with those of the checkout's build in this process. */
export async function assertSameResults(json) {
  const load = (name) => import(new URL(`../../dist/${name}.js`, import.meta.url));
  const expected = await runScenario(await load('index'), await load('transformers'));
  assert.match(json, /^\{/);
  assert.deepEqual(JSON.parse(json), JSON.parse(expected));
}
