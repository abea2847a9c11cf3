import { beamSearch, type Hypothesis } from 'beamkit';
import { MAX_DRAWN_STEPS } from '../tree/trace';
import { shorten, tokenLabel } from '../ui/format';
import { asProblem, serve } from '../workers/protocol';
import { searchMatrix } from './search-matrix';
import { searchModel } from './search-model';
import { readTables } from './tables';
import type { HeatRow, Path, Searches, SearchReply, SearchRequest, SearchResult } from './types';

const MAX_DRAWN_TOKENS = 12;

/** The rows of the tokens that reach the highest probabilities. */
function heatRows({ rows, labels }: Searches): HeatRow[] {
  const peaks = labels.map((_, token) => rows.reduce((peak, row) => Math.max(peak, row[token]), 0));
  const likeliest = beamSearch([peaks], { input: 'scores', beamWidth: MAX_DRAWN_TOKENS });
  const tokens = likeliest.map(({ tokens }) => tokens[0]).sort((a, b) => a - b);
  return tokens.map((token) => ({ token, label: tokenLabel(labels[token]), values: rows.map((row) => row[token]) }));
}

function drawable(searches: Searches): SearchResult {
  const { nodes, steps, labels, probabilities, program } = searches;
  function path({ tokens, score, logProb }: Hypothesis): Path {
    const drawn = tokens.slice(0, MAX_DRAWN_STEPS);
    return {
      tokens: drawn,
      words: drawn.map((token) => tokenLabel(labels[token])),
      length: tokens.length,
      score,
      logProb,
    };
  }
  return {
    greedy: searches.greedy.map(path)[0],
    beam: searches.beam.map(path),
    exact: path(searches.exact),
    heat: heatRows(searches),
    vocabSize: labels.length,
    stepNames: searches.stepNames?.slice(0, MAX_DRAWN_STEPS).map((name) => shorten(name, 10)),
    ...{ nodes, steps, probabilities, program },
  };
}

serve(async (request: SearchRequest): Promise<SearchReply> => {
  const previews = {};
  if (!request.tables.matrix) return { previews, search: drawable(searchModel(request)) };
  const tables = await readTables(request.tables, previews);
  try {
    return { previews, search: tables && drawable(searchMatrix(request, tables)) };
  } catch (error) {
    return { previews, problem: asProblem(error) };
  }
});
