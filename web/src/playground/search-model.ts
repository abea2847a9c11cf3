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

const results = generateSync((beams) => Array.from(beams.tokens, rowAfter), {
  eos: words.indexOf('${END}'),
  beamWidth: ${beamWidth}, // 1 is greedy; ${EXHAUSTIVE_WIDTH} prunes nothing here, and so is exact
  lengthPenalty: ${lengthPenalty},
});
console.log(results[0].tokens.map((token) => words[token]).join(' '), results[0].score);`;
}

export function searchModel(request: SearchRequest): Searches {
  const options = { eos: WORDS.indexOf(END), beamWidth: request.beamWidth, lengthPenalty: request.lengthPenalty };
  const [beam] = generateSync(model, options);
  const { tokens } = beam;
  return {
    greedy: generateSync(model, { ...options, beamWidth: 1 })[0],
    beam,
    exact: generateSync(model, { ...options, beamWidth: EXHAUSTIVE_WIDTH })[0],
    nodes: watch((beams) => model(beams).map((row) => Float64Array.from(row, Math.log)), options, WORDS),
    rows: tokens.map((_, step) => rowAfter(tokens[step - 1])),
    steps: tokens.length,
    labels: WORDS,
    probabilities: true,
    code: codeFor(request),
  };
}
