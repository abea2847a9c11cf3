// Recognisers' outputs for modern English: business documents and speech. The meta.json of each gives its format and
// its sources.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expandLine } from '../../tests/data/ocr/expand.mjs';

const SHIPPED = fileURLToPath(new URL('sets', import.meta.url));

const unzip = (file) => gunzipSync(readFileSync(file)).toString().trimEnd();
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** Each sample has its `set`, its true `text`, perhaps a `pattern`, and `scores` that are made when they are read. */
function samplesOf(file, vocabSize) {
  return unzip(file)
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((record) => ({
      set: record.set,
      text: record.truth,
      pattern: record.pattern,
      // All the documents together take most of a gigabyte.
      get scores() {
        return expandLine(record, vocabSize);
      },
    }));
}

export function readDocuments(folder = SHIPPED) {
  const { labels, blank } = readJson(new URL('../../tests/data/ocr/meta.json', import.meta.url));
  const samples = samplesOf(join(folder, 'documents/lines.jsonl.gz'), labels.length);
  return { options: { labels, blank, input: 'probs' }, samples };
}

export function readSpeech(folder = SHIPPED) {
  const { labels, blank, wordDelimiter, silentLabels } = readJson(join(folder, 'speech/meta.json'));
  const samples = samplesOf(join(folder, 'speech/utterances.jsonl.gz'), labels.length);
  return { options: { labels, blank, wordDelimiter, silentLabels, input: 'probs' }, samples };
}

/** Prose of the samples' kind, without their sentences. A folder that has none gets the shipped text. */
export function readTrainingText(folder = SHIPPED) {
  const file = join(folder, 'documents/train.txt.gz');
  return existsSync(file) ? unzip(file) : readTrainingText();
}
