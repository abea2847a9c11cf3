import { CtcDecoder, NgramModel } from 'beamkit';
import { printTable } from '../measure.mjs';
import { percent, wordErrorRate } from './errors.mjs';

const ALTERNATIVES = {
  lmWeight: [0.15, 0.5],
  wordBonus: [0, 2],
  characterBonus: [0, 1, 2],
  unknownWordPenalty: [2],
  beamWidth: [8, 100],
  beamThreshold: [5, 15],
  tokenThreshold: [5, 10],
};

/** Prints what changing one default at a time does to the error rates of `[name, task, loadSamples]`. */
export async function reportDefaults(sets) {
  const changes = Object.entries(ALTERNATIVES).flatMap(([key, values]) => values.map((value) => [key, value]));
  const rows = ['Greedy', 'Defaults', ...changes.map(([key, value]) => `\`${key}\` ${value}`)].map((Setting) => ({
    Setting,
  }));
  for (const [name, task, loadSamples] of sets) {
    const samples = await loadSamples();
    const decoder = new CtcDecoder({ ...task.options, languageModel: NgramModel.fromArpa(await task.arpa()) });
    const beam = (settings) => (scores) => decoder.decode(scores, settings)[0];
    const readers = [
      (scores) => decoder.greedy(scores),
      beam({}),
      ...changes.map(([key, value]) => beam({ [key]: value })),
    ];
    for (const [index, read] of readers.entries()) {
      const guesses = samples.map(({ scores }) => read(scores).text);
      rows[index][name] = percent(wordErrorRate(samples, guesses));
    }
  }
  printTable('One default changed at a time, on the tuning samples', rows);
}
