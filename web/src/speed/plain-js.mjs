// What a careful JavaScript programmer would write without beamkit: the rivals in the demo and in the benchmarks.

/** @typedef {{ tokens: number[], score: number }} Path */

/** The best `width` continuations that it has been offered, best first. */
class TopK {
  /** @type {{ parent: Path, token: number, score: number }[]} */
  #kept = [];
  /** The score that a candidate must beat. */
  floor = -Infinity;

  /** @param {number} width */
  constructor(width) {
    this.width = width;
  }

  /** @param {Path} parent @param {number} token @param {number} score */
  insert(parent, token, score) {
    const kept = this.#kept;
    let place = Math.min(kept.length, this.width - 1);
    for (; place > 0 && kept[place - 1].score < score; place--) kept[place] = kept[place - 1];
    kept[place] = { parent, token, score };
    if (kept.length === this.width) this.floor = kept[this.width - 1].score;
  }

  paths() {
    return this.#kept.map(({ parent, token, score }) => ({ tokens: [...parent.tokens, token], score }));
  }
}

/**
 * Beam search over flat rows of probabilities.
 * @param {Float32Array} data @param {number} vocabSize @param {number} beamWidth
 */
export function plainBeamSearch(data, vocabSize, beamWidth) {
  /** @type {Path[]} */
  let beams = [{ tokens: [], score: 0 }];
  for (let start = 0; start < data.length; start += vocabSize) {
    const best = new TopK(beamWidth);
    for (let token = 0; token < vocabSize; token++) {
      const logProb = Math.log(data[start + token]);
      // The beams are in order, so once one fails with this token, the rest would too.
      for (let parent = 0; parent < beams.length && beams[parent].score + logProb > best.floor; parent++) {
        best.insert(beams[parent], token, beams[parent].score + logProb);
      }
    }
    beams = best.paths();
  }
  return beams;
}

/**
 * The same over a callback that returns flat rows of probabilities for `count` beams.
 * @param {(beams: { step: number, count: number }) => Float32Array} scorer
 * @param {number} vocabSize @param {number} beamWidth @param {number} steps
 */
export function plainGenerate(scorer, vocabSize, beamWidth, steps) {
  /** @type {Path[]} */
  let beams = [{ tokens: [], score: 0 }];
  for (let step = 0; step < steps; step++) {
    const data = scorer({ step, count: beams.length });
    const best = new TopK(beamWidth);
    for (const [row, parent] of beams.entries()) {
      for (let token = 0; token < vocabSize; token++) {
        const score = parent.score + Math.log(data[row * vocabSize + token]);
        if (score > best.floor) best.insert(parent, token, score);
      }
    }
    beams = best.paths();
  }
  return beams;
}

/**
 * The best path through flat rows of probabilities, with flat additive [from, to] transitions.
 * @param {Float32Array} data @param {number} vocabSize @param {ArrayLike<number>} transitions
 * @returns {Path}
 */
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
