// beamkit beside flashlight-text and pyctcdecode, each at the tightest pruning that keeps its accuracy.
import { CtcDecoder } from 'beamkit';
import { duration, printTable, race, ratio } from '../measure.mjs';
import { startPeer } from '../peers/ctc.mjs';
import { percent, tightestPruning, wordErrorRate } from './errors.mjs';

const PRUNING = { beamThreshold: [2, 3, 4, 5, 7, 10, 15], tokenThreshold: [2, 3, 4, 5, 7, 10] };

const describe = (settings) =>
  Object.entries(settings)
    .map((entry) => entry.join(' '))
    .join(', ');

/** What a peer offers, for one of our decoders. */
export function contender(decoder, samples) {
  const decodeAll = (settings) => samples.map(({ scores }) => decoder.decode(scores, settings)[0].text);
  return { decodeAll, errorRate: (settings) => wordErrorRate(samples, decodeAll(settings)) };
}

/** Times `{ name: [contender, settings] }` in turns, and prints each beside the first. */
export async function printRace(title, samples, entries) {
  const work = Object.entries(entries).map(([name, [{ decodeAll }, settings]]) => [name, () => decodeAll(settings)]);
  const times = await race(Object.fromEntries(work), { rounds: 5 });
  const rows = [];
  for (const [name, [{ errorRate }, settings]] of Object.entries(entries)) {
    rows.push({
      '': name,
      'Time a sample': duration(times[name] / samples.length),
      'Against the first': ratio(times[name] / Object.values(times)[0]),
      'Word errors': errorRate ? percent(await errorRate(settings)) : '',
      Settings: describe(settings),
    });
  }
  printTable(title, rows);
}

export async function compareWithPeers(title, { options, samples, beamWidth, arpa, languageModel, peerNames }) {
  const decoder = new CtcDecoder({ ...options, languageModel });
  const ours = contender(decoder, samples);
  const copy = new Float32Array(Math.max(...samples.map(({ scores }) => scores.data.length)));
  const entries = {
    beamkit: [ours, await tightestPruning({ beamWidth }, PRUNING, ours.errorRate)],
    'beamkit, default pruning': [ours, { beamWidth }],
  };
  for (const name of peerNames) {
    const peer = await startPeer(name, options, samples, arpa);
    const width = { [peer.width]: beamWidth };
    const fixed = arpa ? await peer.tune(width) : width;
    entries[name] = [peer, await tightestPruning(fixed, peer.pruning, peer.errorRate)];
  }
  entries['one copy of the input'] = [{ decodeAll: () => samples.map(({ scores }) => copy.set(scores.data)) }, {}];
  await printRace(title, samples, entries);
  for (const name of peerNames) await entries[name][0].close();
  decoder.dispose();
}
