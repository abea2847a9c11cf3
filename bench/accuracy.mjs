// Word error rates of CTC decoding. docs/accuracy.md gives the method.
//
//   node bench/accuracy.mjs [pattern of table titles] [--no-peers] [--data folder]
import { parseArgs } from 'node:util';
import { CtcDecoder, NgramModel } from 'beamkit';
import { percent, wordCount, wordErrorRate } from './ctc/errors.mjs';
import { documentsTask, modernSpeechTask, ocrTask, shippedText, speechTask } from './data/index.mjs';
import { hasNovels } from './data/texts.mjs';
import { printTable } from './measure.mjs';
import { startPeer } from './peers/ctc.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'no-peers': { type: 'boolean' }, data: { type: 'string' } },
});

/** The texts that each of our ways of decoding gives. */
async function ourReadings(task, foreignTask, samples) {
  const decoderOf = (languageModel) => new CtcDecoder({ ...task.options, languageModel });
  const read = (decoder, settings) => samples.map(({ scores }) => decoder.decode(scores, settings)[0].text);
  const [plain, fitting] = [decoderOf(), decoderOf(NgramModel.fromArpa(await task.arpa()))];
  const { wordBonus, characterBonus } = fitting.weights;
  const readings = {
    Greedy: samples.map(({ scores }) => plain.greedy(scores).text),
    Beam: read(plain),
    'Bonuses alone': read(plain, { wordBonus, characterBonus }),
    'Fitting 3-gram': read(fitting),
    'Foreign 3-gram': read(decoderOf(NgramModel.fromArpa(await foreignTask.arpa()))),
    'Small 3-gram': read(decoderOf(NgramModel.fromText(shippedText()))),
  };
  if (task.hotwords) readings['Fitting 3-gram, hotwords'] = read(fitting, { hotwords: task.hotwords });
  return readings;
}

async function peerReadings(task, samples, { tunes }) {
  const peer = await startPeer('pyctcdecode', task.options, samples, await task.arpa());
  const readings = { 'pyctcdecode, fitting': await peer.texts({}) };
  if (tunes) readings['pyctcdecode, fitting, tuned'] = await peer.texts(await peer.tune());
  await peer.close();
  return readings;
}

async function report(title, task, foreignTask, loadSamples, { tunes = false } = {}) {
  if (!new RegExp(positionals[0] ?? '', 'i').test(title)) return;
  const samples = await loadSamples();
  const readings = await ourReadings(task, foreignTask, samples);
  if (!values['no-peers']) Object.assign(readings, await peerReadings(task, samples, { tunes }));
  const rows = Object.keys(readings).map((Decoding) => ({ Decoding }));
  for (const set of new Set(samples.map((sample) => sample.set))) {
    const ofSet = (list) => list.filter((_, at) => samples[at].set === set);
    const column = `${set} (${wordCount(ofSet(samples))})`;
    for (const row of rows) row[column] = percent(wordErrorRate(ofSet(samples), ofSet(readings[row.Decoding])));
  }
  printTable(title, rows);
}

/** Joins `{ name: load }` into one list of samples. */
const joined = (sets) => async () => {
  const lists = Object.entries(sets).map(async ([set, load]) => (await load()).map((sample) => ({ ...sample, set })));
  return (await Promise.all(lists)).flat();
};

const [documents, speech, ocr] = [documentsTask(values), modernSpeechTask(values), await ocrTask()];
const spokenAusten = hasNovels ? await speechTask() : ocr;
await report('Documents', documents, ocr, documents.all, { tunes: true });
await report('Speech', speech, spokenAusten, speech.all, { tunes: true });
if (hasNovels) {
  const { heldOut, cleanHeldOut, real } = spokenAusten;
  await report('Austen, printed', ocr, documents, joined({ blurred: ocr.heldOut }));
  await report('Austen, spoken', spokenAusten, speech, joined({ clean: cleanHeldOut, noisy: heldOut, real }));
}
