import { beamSearch, type Hypothesis } from 'beamkit';
import { MAX_DRAWN_STEPS } from '../tree/trace';
import { shorten, tokenLabel } from '../ui/format';
import { serve } from '../workers/protocol';
import { searchMatrix } from './search-matrix';
import { searchModel } from './search-model';
import type { HeatRow, Path, Searches, SearchRequest, SearchResult } from './types';

const MAX_DRAWN_TOKENS = 12;

/** The rows of the tokens that reach the highest probabilities. */
function heatRows({ rows, labels }: Searches): HeatRow[] {
  const peaks = labels.map((_, token) => rows.reduce((peak, row) => Math.max(peak, row[token]), 0));
  const likeliest = beamSearch([peaks], { input: 'scores', beamWidth: MAX_DRAWN_TOKENS });
  const tokens = likeliest.map(({ tokens }) => tokens[0]).sort((a, b) => a - b);
  return tokens.map((token) => ({ token, label: tokenLabel(labels[token]), values: rows.map((row) => row[token]) }));
}

serve(async (request: SearchRequest): Promise<SearchResult> => {
  const searches = request.matrix ? await searchMatrix(request, request.matrix) : searchModel(request);
  const { nodes, steps, labels, probabilities, code } = searches;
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
    greedy: searches.greedy && path(searches.greedy),
    beam: searches.beam && path(searches.beam),
    exact: path(searches.exact),
    heat: heatRows(searches),
    vocabSize: labels.length,
    stepNames: searches.stepNames?.slice(0, MAX_DRAWN_STEPS).map((name) => shorten(name, 10)),
    ...{ nodes, steps, probabilities, code },
  };
});
