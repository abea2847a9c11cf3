import { type Beams, generateSync } from 'beamkit';
import { END, NEXT_WORD, WORDS } from './presets';
import type { Searches, SearchRequest } from './types';
import { watch } from './watch';

/** More than the model has sentences, so that nothing is pruned. */
const EXHAUSTIVE_WIDTH = 100;

const rowAfter = (token: number) => WORDS.map((word) => NEXT_WORD[WORDS[token] ?? 'start'][word] ?? 0);
const model = ({ tokens }: Beams) => Array.from(tokens, rowAfter);

function codeFor({ beamWidth, lengthPenalty }: SearchRequest): string {
  const entries = Object.entries(NEXT_WORD).map(([word, next]) => {
    const pairs = Object.entries(next).map((pair) => pair.join(': ').replace(END, `'${END}'`));
    return `  ${word}: { ${pairs.join(', ')} },`;
  });
  return `import { generateSync } from 'beamkit';

const next = {
${entries.join('\n')}
};
const words = [...Object.keys(next).slice(1), '${END}'];
const rowAfter = (token) => words.map((word) => next[words[token] ?? 'start'][word] ?? 0);

function print(name, beamWidth, nBest) {
  const options = { eos: words.indexOf('${END}'), lengthPenalty: ${lengthPenalty}, beamWidth, nBest };
  for (const { tokens, score } of generateSync((beams) => Array.from(beams.tokens, rowAfter), options)) {
    console.log(name, tokens.map((token) => words[token]).join(' '), score.toFixed(2));
  }
}
print('Greedy:', 1, 1);
print('Beam:', ${beamWidth}, ${beamWidth});
print('Exact:', ${EXHAUSTIVE_WIDTH}, 1); // so wide a beam prunes nothing here`;
}

export function searchModel(request: SearchRequest): Searches {
  const options = { eos: WORDS.indexOf(END), beamWidth: request.beamWidth, lengthPenalty: request.lengthPenalty };
  const beam = generateSync(model, { ...options, nBest: request.beamWidth });
  const { tokens } = beam[0];
  return {
    greedy: generateSync(model, { ...options, beamWidth: 1 }),
    beam,
    exact: generateSync(model, { ...options, beamWidth: EXHAUSTIVE_WIDTH })[0],
    nodes: watch((beams) => model(beams).map((row) => Float64Array.from(row, Math.log)), options, WORDS),
    rows: tokens.map((_, step) => rowAfter(tokens[step - 1])),
    steps: tokens.length,
    labels: WORDS,
    probabilities: true,
    program: { code: codeFor(request) },
  };
}
