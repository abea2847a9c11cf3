import { beamSearch, generateSync, greedySearch } from 'beamkit';

// A matrix: one row of probabilities for each step.
const steps = [
  [0.1, 0.2, 0.4, 0.3],
  [0.3, 0.5, 0.15, 0.05],
  [0.25, 0.2, 0.3, 0.25],
  [0.5, 0.3, 0.08, 0.12],
  [0.1, 0.4, 0.3, 0.2],
];
console.log('From a matrix');
console.log(`  greedy   ${greedySearch(steps).tokens.join(' ')}`);
for (const [rank, { tokens, logProb }] of beamSearch(steps, { beamWidth: 3 }).entries()) {
  console.log(`  beam #${rank + 1}  ${tokens.join(' ')}  probability ${Math.exp(logProb).toFixed(4)}`);
}

// A model called step by step: here, a table of what follows each word.
const words = ['.', 'the', 'a', 'cat', 'dog', 'bird'];
const follows = { '.': { the: 0.6, a: 0.4 }, the: { cat: 0.4, dog: 0.3, bird: 0.3 }, a: { bird: 0.9, cat: 0.1 } };
const nextWord = (token) => words.map((word) => (follows[words[token]] ?? { '.': 1 })[word] ?? 0);
const scorer = (beams) => Array.from(beams.tokens, nextWord);

console.log('From a callback');
for (const beamWidth of [1, 3]) {
  for (const [rank, { tokens, logProb }] of generateSync(scorer, { prompt: [0], eos: 0, beamWidth }).entries()) {
    const name = beamWidth === 1 ? 'greedy ' : `beam #${rank + 1}`;
    const text = tokens.map((token) => words[token]).join(' ');
    console.log(`  ${name}  ${text.padEnd(10)}  probability ${Math.exp(logProb).toFixed(4)}`);
  }
}
