// npm runs this when it packs beamkit or installs it from a folder or from git, which all need a build. It also runs
// it when installing the packages of the checkout or of a folder inside, which must work without the toolchain.
import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { root } from './run.mjs';

const folder = (path) => join(realpathSync(path), sep);
const startedInside = folder(process.env.INIT_CWD ?? root).startsWith(folder(root));
const packing = ['pack', 'publish'].includes(process.env.npm_command);
// npm 10 runs this script for `npm pack` even when told to ignore scripts.
const ignored = packing && process.env.npm_config_ignore_scripts === 'true';

if ((packing || !startedInside) && !ignored) {
  // The build installs its own tools, to which the outer command's settings (--global, --dry-run) do not apply.
  const env = { ...process.env, npm_config_global: 'false', npm_config_dry_run: 'false' };
  // Standard output belongs to `npm pack`.
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: root, env, stdio: ['ignore', 2, 2] });
}
