// The project of tests/runtimes/app, copied out of the checkout, with the tools that it lists and beamkit's tarball.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { cacheFolder } from '../../scripts/cache.mjs';
import { install } from '../../scripts/install.mjs';
import { findProgram, run, stop } from '../../scripts/run.mjs';
import { addPrograms, installTarball, output } from '../package/consumer.mjs';

export const project = join(cacheFolder, 'consumer');
rmSync(join(project, 'out'), { recursive: true, force: true });
cpSync(new URL('app', import.meta.url), project, { recursive: true });
install(project);
installTarball(addPrograms(project));
// Their install scripts only put the right binary in place.
output(project, 'npm', ['rebuild', 'bun', 'deno', 'workerd']);

const paths = [join(project, 'node_modules/.bin'), process.env.PATH];
const quiet = { NEXT_TELEMETRY_DISABLED: '1', DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
const envWith = (nodeFolder) => ({ ...quiet, PATH: [join(nodeFolder, 'bin'), ...paths].join(delimiter) });

/** A folder that holds that major version of Node, from conda-forge. */
export function nodeFolder(major) {
  const folder = join(cacheFolder, `node-${major}`);
  if (!existsSync(join(folder, 'bin/node'))) {
    const conda = ['micromamba', 'mamba', 'conda'].find((name) => findProgram(name));
    if (!conda) stop('Install micromamba, which provides the versions of Node to test.');
    run(conda, ['create', '-qy', '-p', folder, '--override-channels', '-c', 'conda-forge', `nodejs=${major}`]);
  }
  return folder;
}

export const CURRENT_LTS = 26;

/** What one of the project's tools prints. Several of them need a recent Node. */
export const tool = (name, ...args) => output(project, name, args, envWith(nodeFolder(CURRENT_LTS)));

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts the server that `command(port)` names, for the rest of the test, and returns its address. */
export async function serveWith(t, command) {
  const port = await freePort();
  const [name, ...args] = command(String(port));
  const env = { ...process.env, ...envWith(nodeFolder(CURRENT_LTS)) };
  const server = spawn(name, args, { cwd: project, env, detached: true, stdio: ['ignore', 'ignore', 'inherit'] });
  t.after(() => server.exitCode ?? process.kill(-server.pid));
  const address = `http://127.0.0.1:${port}`;
  while (!(await fetch(address).catch(() => null))) {
    if (server.exitCode !== null) throw new Error(`${name} ended before it answered`);
    await setTimeout(200);
  }
  return address;
}
