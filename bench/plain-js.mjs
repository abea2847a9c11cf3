// What a JavaScript programmer would write without beamkit: the rivals in the benchmarks and in the demo.

function bestOf(candidates, beams, beamWidth) {
  candidates.sort((a, b) => b.score - a.score);
  return candidates
    .slice(0, beamWidth)
    .map(({ parent, token, score }) => ({ tokens: [...beams[parent].tokens, token], score }));
}

/** Beam search over flat rows of probabilities, sorting every candidate at each step. */
export function plainBeamSearch(data, vocabSize, beamWidth) {
  let beams = [{ tokens: [], score: 0 }];
  for (let start = 0; start < data.length; start += vocabSize) {
    const candidates = [];
    for (let token = 0; token < vocabSize; token++) {
      const logProb = Math.log(data[start + token]);
      for (let parent = 0; parent < beams.length; parent++) {
        candidates.push({ parent, token, score: beams[parent].score + logProb });
      }
    }
    beams = bestOf(candidates, beams, beamWidth);
  }
  return beams;
}

/** The same over a callback that returns flat rows of probabilities for `{ count }` beams. */
export function plainGenerate(scorer, vocabSize, beamWidth, steps) {
  let beams = [{ tokens: [], score: 0 }];
  for (let step = 0; step < steps; step++) {
    const data = scorer({ step, count: beams.length });
    const candidates = [];
    for (let parent = 0; parent < beams.length; parent++) {
      for (let token = 0; token < vocabSize; token++) {
        candidates.push({ parent, token, score: beams[parent].score + Math.log(data[parent * vocabSize + token]) });
      }
    }
    beams = bestOf(candidates, beams, beamWidth);
  }
  return beams;
}

/** The best path through flat rows of probabilities, with flat additive [from, to] transitions. */
export function plainViterbi(data, vocabSize, transitions) {
  const steps = data.length / vocabSize;
  const incoming = new Float64Array(vocabSize * vocabSize);
  for (let i = 0; i < incoming.length; i++)
    incoming[i] = transitions[(i % vocabSize) * vocabSize + ((i / vocabSize) | 0)];
  const parents = new Int32Array(data.length);
  let sums = Float64Array.from(data.subarray(0, vocabSize), Math.log);
  let next = new Float64Array(vocabSize);
  for (let step = 1; step < steps; step++) {
    for (let to = 0; to < vocabSize; to++) {
      let best = -Infinity;
      let parent = 0;
      for (let from = 0; from < vocabSize; from++) {
        const sum = sums[from] + incoming[to * vocabSize + from];
        if (sum > best) {
          best = sum;
          parent = from;
        }
      }
      next[to] = best + Math.log(data[step * vocabSize + to]);
      parents[step * vocabSize + to] = parent;
    }
    [sums, next] = [next, sums];
  }
  const score = Math.max(...sums);
  const tokens = new Array(steps);
  for (let step = steps - 1, token = sums.indexOf(score); step >= 0; step--) {
    tokens[step] = token;
    token = parents[step * vocabSize + token];
  }
  return { tokens, score };
}
