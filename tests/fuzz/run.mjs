// Builds a libFuzzer target under ASan and UBSan and runs it: `node tests/fuzz/run.mjs arpa|binary [seconds]`.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NgramModel } from 'beamkit';
import { root, run, stop } from '../../scripts/run.mjs';
import { toolchain } from '../../scripts/toolchain.mjs';
import { kneserNey, toArpa } from '../data/lm/kneser-ney.mjs';

const [target, seconds = 600] = process.argv.slice(2);
if (target !== 'arpa' && target !== 'binary') stop('Usage: node tests/fuzz/run.mjs arpa|binary [seconds]');
const folder = join(root, 'build/fuzz');
const corpus = join(folder, `${target}-corpus`);

function seeds() {
  const small = readFileSync(join(root, 'tests/data/lm/small.arpa'), 'utf8');
  const models = [1, 2, 4, 10].map((order) => kneserNey([[...'abacabcba'], [...'ca']], order));
  const pruned = kneserNey([[...'abacabcba']], 5).map((level, index) => (index % 4 === 0 ? level : new Map()));
  const dialect = `\uFEFFtitle\n${small}`
    .replaceAll('\n', '\r\n')
    .replace('-99', '-inf')
    .replace('-2\t<unk>', '-2e0 <UNK>');
  return [small, dialect, ...[...models, pruned].map(toArpa)];
}

mkdirSync(corpus, { recursive: true });
for (const [index, arpa] of seeds().entries()) {
  writeFileSync(join(corpus, `seed-${index}`), target === 'arpa' ? arpa : NgramModel.fromArpa(arpa).toBinary());
}
const env = toolchain();
run('cmake', ['-S', 'tests/fuzz', '-B', folder, '-G', 'Ninja'], { env: { CXX: 'clang++', ...env } });
run('cmake', ['--build', folder, '--target', `${target}_fuzzer`], { env });
// The small allocation limit catches a count in a header that is believed.
const limits = [`-max_total_time=${seconds}`, '-max_len=4096', '-timeout=10', '-malloc_limit_mb=16'];
run(join(folder, `${target}_fuzzer`), [...limits, `-artifact_prefix=${folder}/`, corpus], { env });
