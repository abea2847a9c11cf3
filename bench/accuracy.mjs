// Word error rates of CTC decoding, on samples that nothing was tuned on. docs/accuracy.md gives the method.
//
//   node bench/accuracy.mjs [--no-peers] [--ocr folder] [--arpa file]
import { parseArgs } from 'node:util';
import { CtcDecoder, NgramModel } from 'beamkit';
import { reportDefaults } from './ctc/defaults.mjs';
import { loosest, percent, wordCount, wordErrorRate } from './ctc/errors.mjs';
import { ocrTask, speechTask } from './data/index.mjs';
import { printTable } from './measure.mjs';
import { startPeer } from './peers/ctc.mjs';

const { values } = parseArgs({
  options: { 'no-peers': { type: 'boolean' }, ocr: { type: 'string' }, arpa: { type: 'string' } },
});

/** Our ways of decoding, each as a function from samples to their error rate. */
function ourMethods({ options, hotwords }, arpa, tuning) {
  const plain = new CtcDecoder(options);
  const fused = new CtcDecoder({ ...options, languageModel: NgramModel.fromArpa(arpa) });
  const { weights } = fused.tune(tuning);
  console.log(`Tuned beamkit: ${JSON.stringify(weights)}`);
  const rate = (read) => (samples) =>
    wordErrorRate(
      samples,
      samples.map(({ scores }) => read(scores).text),
    );
  const beam = (decoder, settings) => rate((scores) => decoder.decode(scores, settings)[0]);
  return {
    Greedy: rate((scores) => plain.greedy(scores)),
    Beam: beam(plain),
    'Beam, hotwords': beam(plain, { hotwords }),
    '3-gram': beam(fused),
    '3-gram, hotwords': beam(fused, { hotwords }),
    '3-gram, tuned': beam(fused, weights),
    '3-gram, tuned, hotwords': beam(fused, { ...weights, hotwords }),
  };
}

async function peerMethods({ options, hotwords }, arpa, tuning) {
  async function withPeer(samples, use) {
    const peer = await startPeer('pyctcdecode', options, samples, arpa);
    return use(peer).finally(peer.close);
  }
  const tuned = await withPeer(tuning, async (peer) => ({
    ...(await peer.tune({ beam_width: 100 })),
    ...loosest(peer.pruning),
  }));
  console.log(`Tuned pyctcdecode: ${JSON.stringify(tuned)}`);
  const rate = (settings) => (samples) => withPeer(samples, (peer) => peer.errorRate(settings));
  return {
    'pyctcdecode, 3-gram': rate({}),
    'pyctcdecode, 3-gram, tuned': rate(tuned),
    'pyctcdecode, 3-gram, tuned, hotwords': rate({ ...tuned, hotwords }),
  };
}

async function report(title, task, sets) {
  const inputs = [task, await task.arpa(), await task.tuning()];
  const methods = { ...ourMethods(...inputs), ...(values['no-peers'] ? {} : await peerMethods(...inputs)) };
  const rows = Object.keys(methods).map((name) => ({ Decoding: name }));
  for (const [set, load] of Object.entries(sets)) {
    const samples = await load();
    const column = `${set} (${wordCount(samples)} words)`;
    for (const row of rows) row[column] = percent(await methods[row.Decoding](samples));
  }
  printTable(title, rows);
}

const [ocr, speech] = [await ocrTask(values), await speechTask()];
await report('OCR', ocr, { 'Held out': ocr.heldOut });
await report('Speech', speech, {
  'Held out, noisy': speech.heldOut,
  Clean: speech.cleanHeldOut,
  'Real, clean': speech.real,
});
await reportDefaults([
  ['OCR', ocr, ocr.tuning],
  ['Noisy speech', speech, speech.tuning],
  ['Clean speech', speech, speech.cleanTuning],
]);
