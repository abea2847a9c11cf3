// CTC decoding on real OCR and speech output. The first run makes the data and searches the peers' settings.
//
//   node bench/ctc.bench.mjs [pattern of table titles] [--no-peers] [--ocr folder] [--arpa file]
import { parseArgs } from 'node:util';
import { NgramModel } from 'beamkit';
import { compareWithPeers } from './ctc/compare.mjs';
import { compareHotwords } from './ctc/hotwords.mjs';
import { measureStream } from './ctc/stream.mjs';
import { ocrTask, speechTask } from './data/index.mjs';
import { hasNovels } from './data/texts.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'no-peers': { type: 'boolean' }, ocr: { type: 'string' }, arpa: { type: 'string' } },
});
const pattern = new RegExp(positionals[0] ?? '', 'i');
const peerNames = values['no-peers'] ? [] : ['flashlight', 'pyctcdecode'];

const ocr = () => ocrTask(values);
const TABLES = [
  // First, because the heap never shrinks.
  ['An hour of streamed speech', measureStream, speechTask, {}],
  ['An hour of streamed speech, 3-gram', measureStream, speechTask, { withModel: true }],
  ['OCR, beam 100', compareWithPeers, ocr, { beamWidth: 100 }],
  ['OCR, beam 100, 3-gram', compareWithPeers, ocr, { beamWidth: 100, withModel: true }],
  ['Real speech, beam 10', compareWithPeers, speechTask, { beamWidth: 10, set: 'real' }],
  ['Real speech, beam 100', compareWithPeers, speechTask, { beamWidth: 100, set: 'real' }],
  ['Noisy speech, beam 10', compareWithPeers, speechTask, { beamWidth: 10 }],
  ['Noisy speech, beam 100', compareWithPeers, speechTask, { beamWidth: 100 }],
  ['Noisy speech, beam 100, 3-gram', compareWithPeers, speechTask, { beamWidth: 100, withModel: true }],
  ['Hotwords on OCR', compareHotwords, ocr, {}],
  ['Hotwords on noisy speech', compareHotwords, speechTask, {}],
  ['Hotwords on noisy speech, 3-gram', compareHotwords, speechTask, { withModel: true }],
];

if (!hasNovels) console.log('Using the shipped OCR lines. For more, and for speech, see docs/accuracy.md.');
for (const [title, measure, loadTask, { beamWidth, withModel, set = 'tuning' }] of TABLES) {
  if (!pattern.test(title) || (loadTask === speechTask && !hasNovels)) continue;
  const task = await loadTask();
  const arpa = withModel ? await task.arpa() : undefined;
  const languageModel = arpa && NgramModel.fromArpa(arpa);
  await measure(title, {
    options: task.options,
    samples: await task[set](),
    beamWidth,
    arpa,
    languageModel,
    peerNames,
  });
  languageModel?.dispose();
}
