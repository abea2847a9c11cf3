// Writes pruned.arpa and records KenLM's scores under it: `node tests/data/lm/record.mjs`.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { pythonEnvironment } from '../../../scripts/python.mjs';
import { contextOf, kneserNey, toArpa } from './kneser-ney.mjs';

const SCORE = `
import json, sys, kenlm
model = kenlm.Model(sys.argv[1])
cases = json.load(sys.stdin)
for case in cases:
    case["log10"] = [round(score[0], 6) for score in model.full_scores(" ".join(case["words"]), case["bos"], False)]
    print(json.dumps(case))
`;

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const lines = readFileSync(path('emma.txt'), 'utf8').trim().split('\n');
const sentences = lines.map((line) => line.split(' '));

// As SRILM prunes: contexts stay, but the suffix of an n-gram that stays may go.
const levels = kneserNey(sentences.slice(0, 40), 4);
for (let level = 3; level > 0; level--) {
  const contexts = new Set(Array.from(levels[level + 1]?.keys() ?? [], contextOf));
  for (const [index, ngram] of [...levels[level].keys()].entries()) {
    if (index % 3 === level % 3 && !contexts.has(ngram)) levels[level].delete(ngram);
  }
}
writeFileSync(path('pruned.arpa'), toArpa(levels));

const cases = sentences.slice(20, 50).map((words, index) => ({ words: [...words, '</s>'], bos: index % 4 !== 0 }));
const options = { input: JSON.stringify(cases) };
writeFileSync(
  path('kenlm-scores.jsonl'),
  execFileSync(pythonEnvironment('peers'), ['-c', SCORE, path('pruned.arpa')], options),
);
