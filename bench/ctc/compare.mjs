// beamkit at its defaults, beside flashlight-text and pyctcdecode at the tightest pruning that makes no more errors.
import { CtcDecoder } from 'beamkit';
import { duration, median, printTable, race, ratio } from '../measure.mjs';
import { startPeer } from '../peers/ctc.mjs';
import { percent, tightestPruning, wordErrorRate } from './errors.mjs';

const ROUNDS = 5;
const SLICE = 50;

const describe = (settings) =>
  Object.entries(settings)
    .map((entry) => entry.join(' '))
    .join(', ');

const timed = (work) => ({
  time: async (settings, slice) => (await race({ pass: () => work(settings) }, { rounds: 1, slice })).pass,
});

/** What a peer offers, for one of our decoders. */
export function contender(decoder, samples) {
  const decodeAll = (settings) => samples.map(({ scores }) => decoder.decode(scores, settings)[0].text);
  return { ...timed(decodeAll), errorRate: (settings) => wordErrorRate(samples, decodeAll(settings)) };
}

/** Times `{ name: [contender, settings] }` in turns, after a warm-up, and prints each beside the first. */
export async function printRace(title, samples, entries) {
  const runners = Object.entries(entries).map(([name, [runner, settings]]) => ({ name, runner, settings, times: [] }));
  for (const { runner, settings } of runners) await runner.time(settings, SLICE);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { runner, settings, times } of runners) times.push(await runner.time(settings, SLICE));
  }
  const rows = [];
  for (const { name, runner, settings, times } of runners) {
    rows.push({
      '': name,
      'Time a sample': duration(median(times) / samples.length),
      'Against the first': ratio(median(times) / median(runners[0].times)),
      'Word errors': runner.errorRate ? percent(await runner.errorRate(settings)) : '',
      Settings: describe(settings),
    });
  }
  printTable(title, rows);
}

export async function compareWithPeers(title, { options, samples, arpa, languageModel, peerNames }) {
  const decoder = new CtcDecoder({ ...options, languageModel });
  const ours = contender(decoder, samples);
  const entries = { beamkit: [ours, {}] };
  for (const name of peerNames) {
    const peer = await startPeer(name, options, samples, arpa);
    const weights = arpa ? await peer.tune() : {};
    entries[name] = [peer, await tightestPruning(weights, peer.pruning, peer.errorRate, ours.errorRate({}))];
  }
  // Where a beam gains nothing, a peer's best pruning is greedy decoding. This is about its least real search.
  if (entries.flashlight?.[1].beam_size === 1) {
    entries['flashlight, beam 10'] = [entries.flashlight[0], { beam_size: 10, beam_threshold: 2, beam_size_token: 2 }];
  }
  const copy = new Float32Array(Math.max(...samples.map(({ scores }) => scores.data.length)));
  entries['one copy of the input'] = [timed(() => samples.map(({ scores }) => copy.set(scores.data))), {}];
  await printRace(title, samples, entries);
  for (const name of peerNames) await entries[name][0].close();
  decoder.dispose();
}
