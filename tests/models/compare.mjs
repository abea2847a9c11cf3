import assert from 'node:assert/strict';

/** PyTorch and ONNX Runtime add in different orders, and Whisper's two feature extractors differ a little. */
const TOLERANCE = 1e-3;

/** Asserts that a ranked list has Python's tokens, in Python's order, with Python's scores. */
export function assertSameList(found, { input, options, hypotheses }) {
  const call = `${input} ${JSON.stringify(options)}`;
  const tokensOf = (list) => list.map(({ tokens }) => tokens);
  assert.deepEqual(tokensOf(found), tokensOf(hypotheses), call);
  for (const [rank, { score }] of hypotheses.entries()) {
    assert.ok(Math.abs(found[rank].score - score) < TOLERANCE, `${call}: ${found[rank].score} is not ${score}`);
  }
}
