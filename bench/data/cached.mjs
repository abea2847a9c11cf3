import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheFolder } from '../../scripts/cache.mjs';

/** A folder in the cache, which `fill` makes at first use. An interrupted `fill` leaves nothing that counts. */
export async function cachedFolder(name, fill) {
  const folder = join(cacheFolder, name);
  if (existsSync(folder)) return folder;
  console.error(`Making ${folder}`);
  const draft = `${folder}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  await fill(draft);
  renameSync(draft, folder);
  return folder;
}

export async function cachedJson(name, compute) {
  const file = join(cacheFolder, name);
  if (!existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(await compute()));
  }
  return JSON.parse(readFileSync(file, 'utf8'));
}
