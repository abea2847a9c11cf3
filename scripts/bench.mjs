// Runs every benchmark, or one with its arguments: `npm run bench -- ctc --no-peers`.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { basename } from 'node:path';
import { root, run, stop } from './run.mjs';

const listing = execFileSync('git', ['ls-files', '-co', '--exclude-standard', '*.bench.mjs'], { cwd: root });
const files = listing.toString().trim().split('\n');
const nameOf = (file) => basename(file, '.bench.mjs');
const [name, ...args] = process.argv.slice(2);
const chosen = files.filter((file) => name === undefined || nameOf(file) === name);
if (chosen.length === 0) stop(`The benchmarks are: ${files.map(nameOf).join(', ')}`);

console.log(`Node ${process.version}, ${cpus()[0].model}`);
for (const file of chosen) run(process.execPath, [file, ...args]);
