// Every public function with every form and kind of scores, tiny and large.
import { copier, likelyLogits } from '../inputs.mjs';
import { duration, race, ratio } from '../measure.mjs';

const rowsOf = (data, width) =>
  Array.from({ length: data.length / width }, (_, i) => data.subarray(i * width, (i + 1) * width));

/** Cuts off the low bits, which is close enough for timing. */
function halvesOf(data) {
  return Uint16Array.from(
    new Uint32Array(data.buffer),
    (bits) => ((bits >>> 16) & 0x8000) | Math.max(0, ((bits & 0x7fffffff) >>> 13) - (112 << 10)),
  );
}

function contendersFor(kit, steps, vocabSize) {
  const logits = likelyLogits(steps, vocabSize, 7);
  const logProbs = kit.logSoftmax(logits, { vocabSize });
  const probs = logProbs.map(Math.exp);
  const dims = [steps, vocabSize];
  const labels = Array.from({ length: vocabSize }, (_, i) => (i === 1 ? ' ' : String.fromCodePoint(0x20000 + i)));
  const decoder = new kit.CtcDecoder({ labels, blank: 0 });
  const { text } = decoder.greedy(probs);
  const beam = (scores, options) => () => kit.beamSearch(scores, { vocabSize, ...options });
  const generate = (beamWidth) => {
    const rows = rowsOf(logits, vocabSize);
    // As many rows as the other calls read, or two steps if that is more.
    const maxTokens = Math.max(2, Math.round(steps / beamWidth));
    const scorer = ({ step, count }) => Array.from({ length: count }, (_, i) => rows[(step * beamWidth + i) % steps]);
    return () => kit.generateSync(scorer, { input: 'logits', beamWidth, maxTokens });
  };
  const stream = () => {
    const frames = decoder.stream();
    for (let start = 0; start < probs.length; start += 10 * vocabSize)
      frames.push(probs.subarray(start, start + 10 * vocabSize));
    return frames.finish();
  };
  const parents = Int32Array.from({ length: steps }, (_, row) => (7 * row) % steps);
  return {
    copy: copier(probs, vocabSize),
    greedySearch: () => kit.greedySearch(probs, { vocabSize }),
    'beamSearch, beam 4': beam(probs),
    '… logProbs': beam(logProbs, { input: 'logProbs' }),
    '… scores': beam(logits, { input: 'scores' }),
    '… logits': beam(logits, { input: 'logits' }),
    '… tensor': beam({ data: probs, dims }),
    '… Float32Array rows': beam(rowsOf(probs, vocabSize)),
    '… Float64Array': beam(Float64Array.from(probs)),
    '… float16': beam({ data: halvesOf(logProbs), dims, type: 'float16' }, { input: 'logProbs' }),
    '… nested arrays': beam(rowsOf(probs, vocabSize).map((row) => Array.from(row))),
    '… beam 100': beam(probs, { beamWidth: 100 }),
    '… beam 1,000': beam(probs, { beamWidth: 1000 }),
    'exactSearch, 4 best': () => kit.exactSearch(probs, { vocabSize, nBest: 4 }),
    'generateSync, beam 1': generate(1),
    '… beam 10': generate(10),
    '… beam 1,000, two steps': generate(1000),
    logSoftmax: () => kit.logSoftmax(logits, { vocabSize }),
    gatherRows: () => kit.gatherRows(probs, steps, parents),
    'CTC greedy': () => decoder.greedy(probs),
    'CTC decode, beam 32': () => decoder.decode(probs),
    '… beam 1,000 ': () => decoder.decode(probs, { beamWidth: 1000 }),
    'CTC stream, 10 frames a push': stream,
    'CTC align': () => decoder.align(probs, text),
  };
}

/** A table of times, each with its cost in copies of the input where that is large. */
export async function timeScoreForms(kit) {
  const table = {};
  for (const [steps, vocabSize] of [
    [5, 8],
    [1000, 40],
    [200, 20_000],
  ]) {
    const times = await race(contendersFor(kit, steps, vocabSize), { rounds: 3, slice: 20 });
    for (const [name, time] of Object.entries(times)) {
      table[name] ??= { Call: name };
      table[name][`${steps} × ${vocabSize}`] =
        duration(time) + (vocabSize > 1000 ? ` (${ratio(time / times.copy)})` : '');
    }
  }
  return Object.values(table);
}
