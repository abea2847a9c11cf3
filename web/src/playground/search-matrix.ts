import { type Beams, beamSearch, exactSearch, greedySearch, logSoftmax, type ScoreKind } from 'beamkit';
import { rowOf, rowsOf } from '../files/matrix';
import { MAX_DRAWN_STEPS } from '../tree/trace';
import { optionsLiteral, type Program, program } from '../ui/program';
import { unlessDeadEnd } from '../workers/dead-end';
import type { Added, Tables } from './tables';
import type { Searches, SearchRequest } from './types';
import { watch } from './watch';

function additive(row: Float32Array, input: ScoreKind): Float64Array {
  if (input === 'probs') return Float64Array.from(row, Math.log);
  return Float64Array.from(input === 'logits' ? logSoftmax([row]) : row);
}

const addedRows = (added?: Added) => (added?.probabilities ? added.rows.map((row) => row.map(Math.log)) : added?.rows);

function programFor({ beamWidth, selection }: SearchRequest, { matrix, transitions, startScores }: Tables): Program {
  const values = {
    labels: matrix.labels,
    scores: rowsOf(matrix),
    transitions: transitions?.rows,
    startScores: startScores?.rows[0],
  };
  const options = optionsLiteral(
    { input: matrix.kind },
    transitions &&
      (transitions.probabilities ? 'transitions: transitions.map((row) => row.map(Math.log))' : 'transitions'),
    startScores && (startScores.probabilities ? 'startScores: startScores.map(Math.log)' : 'startScores'),
  );
  const body = `const options = ${options};

function print(name, search) {
  try {
    for (const { tokens, score } of search()) {
      console.log(name, tokens${matrix.labels ? '.map((token) => labels[token])' : ''}.join(' '), score.toFixed(2));
    }
  } catch (error) {
    if (error.code !== 'no-hypothesis') throw error;
    console.log(name, 'Dead end');
  }
}
print('Greedy:', () => [greedySearch(scores, options)]);
print('Beam:', () => beamSearch(scores, { ...options, beamWidth: ${beamWidth}, selection: '${selection}' }));
print('Exact:', () => exactSearch(scores, options));`;
  return program("import { beamSearch, exactSearch, greedySearch } from 'beamkit';", values, body);
}

export function searchMatrix(request: SearchRequest, tables: Tables): Searches {
  const { beamWidth, selection } = request;
  const { matrix } = tables;
  const {
    kind: input,
    dims: [steps, vocabSize],
  } = matrix;
  const labels = matrix.labels ?? Array.from({ length: vocabSize }, (_, token) => String(token));
  const transitions = addedRows(tables.transitions);
  const startScores = addedRows(tables.startScores)?.[0];
  const options = { input, transitions, startScores };
  const [exact] = unlessDeadEnd(() => exactSearch(matrix, options)) ?? [];
  if (!exact) throw new Error('No sequence is possible: every path meets a probability of 0 or a score of -inf.');

  const rows = Array.from({ length: Math.min(steps, MAX_DRAWN_STEPS) }, (_, step) =>
    additive(rowOf(matrix, step), input),
  );
  function scorer({ step, tokens }: Beams) {
    return Array.from(tokens, (from) => {
      const added = step === 0 ? startScores : transitions?.[from];
      return added ? rows[step].map((score, to) => score + added[to]) : rows[step];
    });
  }
  return {
    greedy: unlessDeadEnd(() => [greedySearch(matrix, options)]) ?? [],
    beam: unlessDeadEnd(() => beamSearch(matrix, { ...options, beamWidth, selection })) ?? [],
    exact,
    nodes: watch(scorer, { beamWidth, maxTokens: steps, lengthPenalty: 0 }, labels),
    rows: rows.map((row) => (input === 'scores' ? logSoftmax([row]) : row).map(Math.exp)),
    steps,
    labels,
    stepNames: matrix.stepNames,
    probabilities: !transitions && !startScores && input !== 'scores',
    program: programFor(request, tables),
  };
}
