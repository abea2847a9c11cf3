import { BeamStepper, type Beams, beamSearch, type GenerateOptions } from 'beamkit';
import { MAX_DRAWN_STEPS, Trace, type TreeNode } from '../tree/trace';
import { unlessDeadEnd } from '../workers/dead-end';

const RUNNERS_UP = 2;

/** Steps through a search over rows of additive scores, and records its tree. */
export function watch(
  scorer: (beams: Beams) => Float64Array[],
  options: GenerateOptions & { beamWidth: number },
  labels: string[],
): TreeNode[] {
  const trace = new Trace((token) => labels[token]);
  using stepper = new BeamStepper([[]], { ...options, input: 'scores' });
  unlessDeadEnd(() => {
    for (let step = 1; !stepper.done && step <= MAX_DRAWN_STEPS; step++) {
      const { sums } = stepper.beams;
      const rows = scorer(stepper.beams);
      stepper.step(rows);
      trace.addBeams(stepper.beams);
      trace.addFinished(stepper.results()[0]);

      // A stepper does not report what it prunes, so the step's candidates are ranked again as one long row.
      const candidates = new Float64Array(rows.length * labels.length);
      for (const [row, scores] of rows.entries())
        candidates.set(
          scores.map((score) => score + sums[row]),
          row * labels.length,
        );
      const ranked = beamSearch([candidates], { input: 'scores', beamWidth: options.beamWidth + RUNNERS_UP });
      for (const { tokens, score } of ranked) {
        trace.add(step, Math.floor(tokens[0] / labels.length), tokens[0] % labels.length, score, 'pruned');
      }
    }
  });
  return trace.nodes;
}
