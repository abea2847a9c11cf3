import assert from 'node:assert/strict';
import { test } from 'node:test';
import { generateSync } from 'beamkit';

const [EOS, SIZE] = [0, 64];
const phrase = (length, first = 1) => Array.from({ length }, (_, i) => first + i);
const times = (count, tokens) => Array(count).fill(tokens).flat();

/** Searches a model that follows `script`, at `firstTime` for a token that it has not yet written and 0.95 after that. */
function follow(script, firstTime, options) {
  const rowFor = (sequence) => {
    const next = script[sequence.length] ?? EOS;
    const probability = sequence.includes(next) ? 0.95 : firstTime;
    const row = new Float32Array(SIZE).fill((1 - probability) / (SIZE - 1));
    row[next] = probability;
    return row;
  };
  return generateSync(({ sequences }) => sequences.map(rowFor), {
    eos: EOS,
    beamWidth: 1,
    loopGuard: true,
    ...options,
  });
}

test('a sure phrase may come five times, a fairly sure one three times, and a doubtful one once', () => {
  for (const [probability, allowed] of [
    [0.9, 5],
    [0.45, 3],
    [0.2, 1],
  ]) {
    const script = times(allowed, phrase(12));
    assert.deepEqual(follow(script, probability)[0].tokens, [...script, EOS]);
    const [{ tokens, finishReason }] = follow(times(20, phrase(12)), probability);
    assert.equal(finishReason, 'loop');
    assert.ok(tokens.length <= (allowed + 1) * 12);
  }
});

test('a loop is found after other text, through small changes and through timestamps', () => {
  const varied = phrase(30).flatMap((round) => [...phrase(5), round % 3 === 0 ? 6 : 7]);
  const timed = phrase(20, 40).flatMap((time) => [time, ...phrase(4), time + 1]);
  const cases = [[[...phrase(50, 10), ...varied]], [timed, { timestamps: { first: 40 } }]];
  for (const [script, options] of cases) {
    const [{ tokens, finishReason }] = follow(script, 0.9, options);
    assert.equal(finishReason, 'loop');
    assert.ok(tokens.length < script.length / 2);
  }
});

test('a loop loses to any other result, although its score is better', () => {
  const script = times(100, [1, 2]);
  const [best] = follow(script, 0.3, { beamWidth: 4 });
  const [unguarded] = follow(script, 0.3, { beamWidth: 4, loopGuard: false });
  assert.notEqual(best.finishReason, 'loop');
  assert.ok(best.score < unguarded.score);
});

test('the doubtful beams end when the best one loops', () => {
  let steps = 0;
  follow(times(100, phrase(4)), 0.2, { beamWidth: 4, minTokens: 200, onStep: () => steps++ });
  assert.ok(steps < 20, `${steps}`);
});
