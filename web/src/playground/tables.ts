// Reads the Playground's tables, and lines transitions and start scores up with the matrix's tokens.
import { counts } from '../files/clues';
import { isWhole } from '../files/grid';
import { matrixReader, type Reading, rowOf } from '../files/matrix';
import { isEmpty, type Source } from '../files/source';
import { count, listed, quoted } from '../ui/format';
import { asProblem } from '../workers/protocol';
import type { SearchReply, SearchRequest } from './types';

type Table = NonNullable<Reading['matrix']>;

/** Rows in the order of the matrix's tokens, and whether they are probabilities or can be added as they are. */
export interface Added {
  rows: Float32Array[];
  probabilities: boolean;
}

export interface Tables {
  matrix: Table;
  transitions?: Added;
  startScores?: Added;
}

const read = { matrix: matrixReader('steps'), transitions: matrixReader('added'), startScores: matrixReader('added') };

/** For each token, its place among `names`. Without names on both sides, places are taken as they come. */
function placesOf(size: number, tokens?: string[], names?: string[]): number[] {
  const places = new Map(names?.map((name, place) => [name, place]));
  const inOrder = [...Array(size).keys()];
  if (!tokens || !names || tokens.every((token, i) => token === names[i])) return inOrder;
  const unnamed = tokens.find((token) => !places.has(token));
  if (unnamed === undefined && places.size === size && new Set(tokens).size === size)
    return tokens.map((token) => places.get(token) as number);
  // pandas numbers what has no name.
  if (counts(names) || counts(tokens)) return inOrder;
  throw new Error(
    `It names ${listed(names)}, but must name each token once${unnamed ? `, and ${quoted(unnamed)} is missing` : ''}.`,
  );
}

const shapeOf = ({ dims }: Table) => `${count(dims[0], 'row')} and ${count(dims[1], 'column')}`;

function transitionRows(table: Table, { dims: [, size], labels }: Table): Float32Array[] {
  if (table.dims.some((length) => length !== size)) {
    throw new Error(`It has ${shapeOf(table)}, but needs one of each for the matrix’s ${count(size, 'token')}.`);
  }
  // Beside real names, numbers only count the rows or columns.
  const ownNames = table.labels?.every(isWhole) === false ? table.labels : undefined;
  const tokens = labels && !counts(labels) ? labels : (ownNames ?? labels);
  const rowNames = table.stepNames && !(ownNames && counts(table.stepNames)) ? table.stepNames : table.labels;
  const columns = placesOf(size, tokens, table.labels ?? rowNames);
  return placesOf(size, tokens, rowNames).map((row) =>
    Float32Array.from(columns, (column) => rowOf(table, row)[column]),
  );
}

function startRow(table: Table, { dims: [, size], labels }: Table): Float32Array[] {
  if (table.data.length !== size || !table.dims.includes(1)) {
    throw new Error(`It has ${shapeOf(table)}, but needs one number for each of the matrix’s ${count(size, 'token')}.`);
  }
  const places = placesOf(size, labels, table.dims[0] === 1 ? table.labels : table.stepNames);
  return [Float32Array.from(places, (place) => table.data[place])];
}

/** The tables, unless one of the previews has a problem. */
export async function readTables(
  sources: SearchRequest['tables'],
  previews: SearchReply['previews'],
): Promise<Tables | undefined> {
  const { preview, matrix } = await read.matrix(sources.matrix as Source);
  previews.matrix = preview;

  async function added(name: 'transitions' | 'startScores', rowsOf: typeof startRow): Promise<Added | undefined> {
    const source = sources[name];
    if (!source || isEmpty(source)) return undefined;
    const { preview, matrix: table } = await read[name](source);
    previews[name] = preview;
    try {
      return table && matrix && { rows: rowsOf(table, matrix), probabilities: table.kind === 'probs' };
    } catch (error) {
      previews[name] = { ...preview, problem: asProblem(error) };
    }
  }
  const transitions = await added('transitions', transitionRows);
  const startScores = await added('startScores', startRow);
  if (matrix && !Object.values(previews).some(({ problem }) => problem)) return { matrix, transitions, startScores };
}
