// The tasks that CTC decoding is measured on. Each has a decoder's `options`, and loads on demand its samples
// ({ scores, text }) and the `arpa` of a 3-gram that saw none of them.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { loadOcrLines } from '../../tests/data/ocr/load.mjs';
import { arpaFromText } from './arpa.mjs';
import { cachedFolder } from './cached.mjs';
import { ocrFolder, speechRecords } from './recordings.mjs';
import { readDocuments, readSpeech, readTrainingText } from './sets.mjs';
import { asTranscript, hasNovels, printedTrainingText, spokenTrainingText } from './texts.mjs';

// The people and places of Persuasion, whether or not the samples name them.
const NAMES =
  `Anne, Elliot, Sir Walter, Elizabeth, Wentworth, Lady Russell, Musgrove, Louisa, Henrietta, Charles Hayter,
  Benwick, Harville, Croft, Dalrymple, Wallis, Kellynch, Uppercross, Lyme, Winthrop, Camden Place`.split(/,\s+/);

async function cachedArpa(name, trainingText) {
  const write = (folder) => writeFileSync(join(folder, 'model.arpa'), arpaFromText(trainingText()));
  return readFileSync(join(await cachedFolder(`ctc/lm-${name}`, write), 'model.arpa'));
}

const readArpa = (file) => (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file));

export const shippedText = () =>
  readFileSync(new URL('../../web/src/reading/emma.txt', import.meta.url), 'utf8').trim();
const printedArpa = () => (hasNovels ? cachedArpa('printed', printedTrainingText) : cachedArpa('shipped', shippedText));

function modernTask({ options, samples }, text) {
  const name = createHash('sha1').update(text).digest('hex').slice(0, 12);
  return {
    options,
    arpa: () => cachedArpa(name, () => text),
    all: async () => samples.map((sample) => ({ ...sample })),
  };
}

/** `data` names another folder in the format of bench/data/sets. */
export const documentsTask = ({ data } = {}) =>
  modernTask(readDocuments(data), readTrainingText(data).replace(/[^\S\n]+/g, ' '));

/** The peers need a model that is written as the labels are. */
export const modernSpeechTask = ({ data } = {}) =>
  modernTask(readSpeech(data), readTrainingText(data).split('\n').map(asTranscript).filter(Boolean).join('\n'));

/**
 * Lines of Austen, in a `tuning` and a `heldOut` half, with the `hotwords` that a user might list.
 * `ocr` names another folder of lines to tune on, and `arpa` another model. Without the novels, the few lines and
 * the excerpt that the project ships stand in for both.
 */
export async function ocrTask({ ocr, arpa } = {}) {
  const { labels, blank } = loadOcrLines();
  return {
    options: { labels, blank, input: 'probs' },
    hotwords: NAMES,
    arpa: async () => (arpa ? readArpa(arpa) : printedArpa()),
    tuning: async () => loadOcrLines(ocr ?? (hasNovels ? await ocrFolder('tuning') : undefined)).lines,
    heldOut: async () => loadOcrLines(await ocrFolder('held-out')).lines,
  };
}

/** The samples are noisy. The `clean` sets are the same without noise, and so is `real`, the people's recordings. */
export async function speechTask() {
  const [tuning, heldOut] = [await speechRecords('tuning'), await speechRecords('held-out')];
  const labels = Object.keys(tuning.vocabulary).sort((a, b) => tuning.vocabulary[a] - tuning.vocabulary[b]);
  const samples = (utterances, kind) => async () =>
    utterances.map(({ text, [kind]: rows }) => ({
      text,
      scores: { data: Float32Array.from(rows.flat()), dims: [rows.length, labels.length] },
    }));
  const real = [...tuning.utterances, ...heldOut.utterances].filter((utterance) => utterance.real);
  return {
    options: { labels, blank: 0, wordDelimiter: '|', silentLabels: ['<s>', '</s>', '<unk>'], input: 'logits' },
    hotwords: NAMES.map(asTranscript),
    arpa: () => cachedArpa('spoken', spokenTrainingText),
    tuning: samples(tuning.utterances, 'noisy'),
    heldOut: samples(heldOut.utterances, 'noisy'),
    cleanHeldOut: samples(heldOut.utterances, 'clean'),
    real: samples(real, 'clean'),
  };
}
