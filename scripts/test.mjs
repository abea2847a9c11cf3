// Runs the named test suites, or the default ones, against the built package: `node scripts/test.mjs core js`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from './cmake.mjs';
import { install } from './install.mjs';
import { root, run } from './run.mjs';

const DEFAULT_SUITES = ['core', 'js', 'transformers', 'package', 'browser'];

function runNodeSuite(suite) {
  // tests/js needs only the root's packages, which are much smaller.
  install(suite === 'js' ? '.' : 'tests');
  const folder = join('tests', suite);
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith('.test.mjs'));
  const flags = ['--test', '--test-concurrency=1', '--test-reporter=spec'];
  run(process.execPath, [...flags, ...files.map((name) => join(folder, name))]);
}

const named = process.argv.slice(2);
for (const suite of named.length > 0 ? named : DEFAULT_SUITES) {
  console.log(`\n== tests/${suite}`);
  if (suite === 'core') run(join(compile('native'), 'beamkit_tests'), []);
  else runNodeSuite(suite);
}
