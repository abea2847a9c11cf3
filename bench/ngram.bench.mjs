// Loading n-gram models, beside native KenLM.
//   node bench/ngram.bench.mjs [model.arpa[.gz]] [--ngrams 10000000]
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { NgramModel } from 'beamkit';
import { pythonEnvironment } from '../scripts/python.mjs';
import { ocrTask } from './data/index.mjs';
import { duration, mebibytes, printTable, race, ratio } from './measure.mjs';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

async function compareLoading(arpa) {
  const folder = mkdtempSync(join(tmpdir(), 'beamkit-ngram-'));
  const arpaFile = join(folder, 'model.arpa');
  const model = NgramModel.fromArpa(arpa);
  const binary = model.toBinary();
  model.dispose();
  writeFileSync(arpaFile, arpa);

  const kenlm = spawn(pythonEnvironment('peers'), [path('ngram/kenlm_load.py'), arpaFile], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = createInterface(kenlm.stdout)[Symbol.asyncIterator]();
  try {
    const times = await race(
      {
        'Native KenLM, from the ARPA file': async () => {
          kenlm.stdin.write('\n');
          if ((await answers.next()).done) throw new Error('KenLM could not load the model');
        },
        'fromArpa, with readFileSync': () => NgramModel.fromArpa(readFileSync(arpaFile)).dispose(),
        fromArpa: () => NgramModel.fromArpa(arpa).dispose(),
        fromBinary: () => NgramModel.fromBinary(binary).dispose(),
      },
      { slice: 200 },
    );
    const rows = Object.entries(times).map(([name, time]) => ({
      Reader: name,
      File: megabytes((name === 'fromBinary' ? binary : arpa).length),
      Time: duration(time),
      'Speed against KenLM': ratio(Object.values(times)[0] / time),
      'Speed against fromArpa': ratio(times.fromArpa / time),
    }));
    printTable('Loading a model', rows);
  } finally {
    kenlm.stdin.end();
    rmSync(folder, { recursive: true });
  }
}

function streamRow(ngrams, lines) {
  const output = execFileSync(process.execPath, [path('ngram/stream.mjs'), ngrams, lines]);
  const { milliseconds, used, peak, saved } = JSON.parse(output);
  return {
    'N-grams': ngrams.toLocaleString('en'),
    Lines: lines,
    Time: duration(milliseconds),
    'Time for each n-gram': duration(milliseconds / ngrams),
    Binary: mebibytes(saved),
    'Final heap': mebibytes(used),
    'Peak heap': mebibytes(peak),
    'Peak / final': ratio(peak / used),
  };
}

const options = { ngrams: { type: 'string', default: '10000000' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
await compareLoading(await (await ocrTask({ arpa: positionals[0] })).arpa());
const sizes = [0.1, 0.3, 1].map((share) => 50 * Math.round((share * values.ngrams) / 50));
printTable(
  'Streaming a generated 3-gram',
  ['sorted', 'shuffled'].flatMap((lines) => sizes.map((ngrams) => streamRow(ngrams, lines))),
);
