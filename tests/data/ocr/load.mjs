import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expandLine } from './expand.mjs';

/**
 * The OCR lines beside this file, or those of another folder in the same format.
 * Each line has its true `text`, the `greedy` reading recorded with it, and its `scores` (probabilities).
 */
export function loadOcrLines(folder = fileURLToPath(new URL('.', import.meta.url))) {
  const { labels, blank } = JSON.parse(readFileSync(join(folder, 'meta.json'), 'utf8'));
  const records = gunzipSync(readFileSync(join(folder, 'lines.jsonl.gz')))
    .toString()
    .trimEnd()
    .split('\n');
  const lines = records
    .map((record) => JSON.parse(record))
    .map((line) => ({ text: line.truth, greedy: line.greedy, scores: expandLine(line, labels.length) }));
  return { labels, blank, lines };
}
