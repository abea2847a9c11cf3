/** A stored line as a dense [steps, vocabSize] tensor: its best classes, and the rest spread evenly. */
export function expandLine({ steps, ids, probs, rest }, vocabSize) {
  const data = new Float32Array(steps * vocabSize);
  for (let step = 0; step < steps; step++) {
    const row = data.subarray(step * vocabSize, (step + 1) * vocabSize);
    row.fill(rest[step] / (vocabSize - ids[step].length));
    for (const [rank, id] of ids[step].entries()) row[id] = probs[step][rank];
  }
  return { data, dims: [steps, vocabSize] };
}
