import { type Beams, beamSearch, exactSearch, greedySearch, logSoftmax, type ScoreKind } from 'beamkit';
import { type Matrix, readMatrix } from '../files/matrix';
import { type Source, textOf } from '../files/source';
import { MAX_DRAWN_STEPS } from '../tree/trace';
import { literal } from '../ui/format';
import { rememberLast } from '../workers/remember';
import type { Searches, SearchRequest } from './types';
import { unlessDeadEnd, watch } from './watch';

const MAX_VALUES_IN_CODE = 200;
const lastMatrix = rememberLast<Matrix>();
const lastTransitions = rememberLast<Matrix>();

const rowOf = ({ data, dims: [, width] }: Matrix, row: number) => data.subarray(row * width, (row + 1) * width);

function additive(row: Float32Array, input: ScoreKind): Float64Array {
  if (input === 'probs') return Float64Array.from(row, Math.log);
  return Float64Array.from(input === 'logits' ? logSoftmax([row]) : row);
}

async function readTransitions(source: Source, labels?: string[]): Promise<Matrix> {
  try {
    const matrix = await lastTransitions([source.id], async () => readMatrix(await textOf(source), 'scores'));
    const rowNames = matrix.stepNames?.some((name) => labels?.includes(name)) ? matrix.stepNames : undefined;
    if (labels && [matrix.labels, rowNames].some((names) => names && literal(names) !== literal(labels))) {
      throw new Error('The rows and columns must name the tokens of the matrix, in the same order.');
    }
    return matrix;
  } catch (error) {
    throw Object.assign(error as Error, { message: `Transitions: ${(error as Error).message}` });
  }
}

function declaration(name: string, matrix: Matrix): string {
  const [rows, width] = matrix.dims;
  if (rows * width > MAX_VALUES_IN_CODE)
    return `const ${name} = { data: ${name}Data, dims: [${rows}, ${width}] }; // your Float32Array`;
  const line = (row: number) =>
    `  ${literal(Array.from(rowOf(matrix, row), (value) => Number(value.toPrecision(7))))},`;
  return `const ${name} = [\n${Array.from({ length: rows }, (_, row) => line(row)).join('\n')}\n];`;
}

function codeFor({ input, beamWidth, selection }: SearchRequest, matrix: Matrix, transitions?: Matrix): string {
  return `import { beamSearch, exactSearch, greedySearch } from 'beamkit';

${declaration('scores', matrix)}
${transitions ? `${declaration('transitions', transitions)}\n` : ''}const options = { input: '${input}'${transitions ? ', transitions' : ''} };

const greedy = greedySearch(scores, options);
const [beam] = beamSearch(scores, { ...options, beamWidth: ${beamWidth}, selection: '${selection}' });
const [exact] = exactSearch(scores, options);
console.log(greedy.score, beam.score, exact.score);`;
}

export async function searchMatrix(request: SearchRequest, source: Source): Promise<Searches> {
  const { input, beamWidth, selection } = request;
  const matrix = await lastMatrix([source.id, input], async () => readMatrix(await textOf(source), input));
  const transitions = request.transitions && (await readTransitions(request.transitions, matrix.labels));
  const [steps, vocabSize] = matrix.dims;
  const labels = matrix.labels ?? Array.from({ length: vocabSize }, (_, token) => String(token));
  const options = { input, transitions };
  const [exact] = exactSearch(matrix, options);

  const rows = Array.from({ length: Math.min(steps, MAX_DRAWN_STEPS) }, (_, step) =>
    additive(rowOf(matrix, step), input),
  );
  function scorer({ step, tokens }: Beams) {
    return Array.from(tokens, (from) => {
      const added = transitions && step > 0 && rowOf(transitions, from);
      return added ? rows[step].map((score, to) => score + added[to]) : rows[step];
    });
  }
  return {
    greedy: unlessDeadEnd(() => greedySearch(matrix, options)),
    beam: unlessDeadEnd(() => beamSearch(matrix, { ...options, beamWidth, selection })[0]),
    exact,
    nodes: watch(scorer, { beamWidth, maxTokens: steps, lengthPenalty: 0 }, labels),
    rows: rows.map((row) => (input === 'scores' ? logSoftmax([row]) : row).map(Math.exp)),
    steps,
    labels,
    stepNames: matrix.stepNames,
    probabilities: !transitions && input !== 'scores',
    code: codeFor(request, matrix, transitions),
  };
}
