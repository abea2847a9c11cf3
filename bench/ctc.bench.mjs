// CTC decoding on real OCR and speech output. The first run makes the data and searches the peers' settings.
//
//   node bench/ctc.bench.mjs [pattern of table titles] [--no-peers] [--data folder] [--ocr folder] [--arpa file]
import { parseArgs } from 'node:util';
import { NgramModel } from 'beamkit';
import { compareWithPeers } from './ctc/compare.mjs';
import { compareHotwords } from './ctc/hotwords.mjs';
import { measureStream } from './ctc/stream.mjs';
import { documentsTask, modernSpeechTask, ocrTask, speechTask } from './data/index.mjs';
import { hasNovels } from './data/texts.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'no-peers': { type: 'boolean' },
    data: { type: 'string' },
    ocr: { type: 'string' },
    arpa: { type: 'string' },
  },
});
const pattern = new RegExp(positionals[0] ?? '', 'i');
const peerNames = values['no-peers'] ? [] : ['flashlight', 'pyctcdecode'];

const [ocr, documents, speech] = [ocrTask, documentsTask, modernSpeechTask].map((task) => () => task(values));
const withAndWithoutModel = (title, measure, loadTask, set) => [
  [title, measure, loadTask, { set }],
  [`${title}, 3-gram`, measure, loadTask, { set, withModel: true }],
];
const TABLES = [
  // First, because the heap never shrinks.
  ...withAndWithoutModel('An hour of streamed speech', measureStream, speech, 'all'),
  ...withAndWithoutModel('Speech', compareWithPeers, speech, 'all'),
  ...withAndWithoutModel('Documents', compareWithPeers, documents, 'all'),
  ...withAndWithoutModel('Austen, OCR', compareWithPeers, ocr, 'tuning'),
  ...withAndWithoutModel('Austen, noisy speech', compareWithPeers, speechTask, 'tuning'),
  ['Real speech', compareWithPeers, speechTask, { set: 'real' }],
  ['Hotwords on OCR', compareHotwords, ocr, { set: 'tuning' }],
  ...withAndWithoutModel('Hotwords on speech', compareHotwords, speech, 'all'),
];

if (!hasNovels) console.log('Using the shipped lines of Austen. For more, and for her speech, see docs/accuracy.md.');
for (const [title, measure, loadTask, { withModel, set }] of TABLES) {
  if (!pattern.test(title) || (loadTask === speechTask && !hasNovels)) continue;
  const task = await loadTask();
  const arpa = withModel ? await task.arpa() : undefined;
  const languageModel = arpa && NgramModel.fromArpa(arpa);
  await measure(title, {
    options: task.options,
    samples: await task[set](),
    arpa,
    languageModel,
    peerNames,
  });
  languageModel?.dispose();
}
