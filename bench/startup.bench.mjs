// Time from import to first result, in a fresh process each time, and the size of a browser bundle.
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { root } from '../scripts/run.mjs';
import { duration, median, printTable } from './measure.mjs';

const RUNS = Number(process.env.RUNS ?? 21);
const FIRST_CALLS = {
  beamSearch: 'beamkit.beamSearch(rows)',
  generateSync: 'beamkit.generateSync(({ count }) => Array(count).fill(rows[0]), { maxTokens: 4 })',
  'CtcDecoder.decode': `new beamkit.CtcDecoder({ labels: ['_', 'a', 'b'], blank: 0 }).decode(rows)`,
};

const program = (call) => `
  const rows = [[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]];
  const start = performance.now();
  const beamkit = await import('beamkit');
  const imported = performance.now();
  ${call};
  const end = performance.now();
  console.log(JSON.stringify([imported - start, end - imported, end - start]));`;

function timeFirst(call) {
  const args = ['--input-type=module', '--eval', program(call)];
  const runs = Array.from({ length: RUNS }, () => JSON.parse(execFileSync(process.execPath, args, { cwd: root })));
  const columns = ['import', 'first call', 'together'];
  return Object.fromEntries(columns.map((name, index) => [name, duration(median(runs.map((run) => run[index])))]));
}

function bundleSize(...names) {
  const stdin = { contents: names.map((name) => `export * from '${name}';`).join(''), resolveDir: root };
  const { contents } = buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles[0];
  const kilobytes = ({ length }) => `${(length / 1000).toFixed(0)} kB`;
  return { imports: names.join(', '), minified: kilobytes(contents), gzipped: kilobytes(gzipSync(contents)) };
}

printTable(
  `From import to first result, in a fresh Node ${process.versions.node} (median of ${RUNS})`,
  Object.entries(FIRST_CALLS).map(([name, call]) => ({ function: name, ...timeFirst(call) })),
);
printTable('Browser bundle', [bundleSize('beamkit'), bundleSize('beamkit', 'beamkit/transformers')]);
