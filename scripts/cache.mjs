import { homedir } from 'node:os';
import { join } from 'node:path';

/** Holds the toolchain, Python environments and models, so that every clone shares them. */
export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'beamkit');
