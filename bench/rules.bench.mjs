// What rules and constraints add to a plain search on 4 × 50,257 logits.
import { AllowedSequences, BeamStepper, generateSync } from 'beamkit';
import { likelyLogits, replaying } from './inputs.mjs';
import { duration, median, printTable, race, ratio } from './measure.mjs';
import { seededRandom } from './random.mjs';

const vocabSize = 50_257;
const eos = vocabSize - 1;
const random = seededRandom(1);
const tokens = (length) => Array.from({ length }, () => Math.floor(random() * eos));
// With so few distinct steps, the likely tokens keep coming back, and the repetition rules keep firing.
const scorer = replaying(
  Array.from({ length: 16 }, (_, seed) => likelyLogits(4, vocabSize, seed)),
  vocabSize,
);
const plain = { input: 'logits', vocabSize };
const rules = {
  repetitionPenalty: 1.3,
  noRepeatNgramSize: 3,
  bannedPhrases: Array.from({ length: 1000 }, (_, i) => tokens(1 + (i % 4))),
};

/** The median time of the 100 steps around each mark. */
function stepTimes(marks) {
  const stepper = new BeamStepper([[0]], { ...plain, ...rules, maxTokens: marks.at(-1) + 50 });
  const times = [];
  while (!stepper.done) {
    const start = performance.now();
    stepper.step(scorer(stepper.beams));
    times.push(performance.now() - start);
  }
  stepper.dispose();
  return marks.map((mark) => median(times.slice(mark - 50, mark + 50)));
}

const long = { ...plain, prompt: tokens(500), maxTokens: 300 };
const search = (options) => () => generateSync(scorer, options);
const costs = await race({
  plain: search(long),
  rules: search({ ...long, ...rules }),
  required: search({ ...long, required: Array.from({ length: 5 }, () => tokens(3)) }),
  diversity: search({ ...long, diversity: { groups: 4, penalty: 1 } }),
});
const runs = Array.from({ length: 5 }, () => stepTimes([100, 4000]));
const [early, late] = [0, 1].map((mark) => median(runs.map((run) => run[mark])));

const sequences = Array.from({ length: 100_000 }, () => [...tokens(11), eos]);
const allowed = new AllowedSequences(sequences);
const short = { ...plain, eos, maxTokens: 12 };
const lists = await race({
  plain: search(short),
  allowed: search({ ...short, allowed }),
  compile: () => new AllowedSequences(sequences).dispose(),
});

const row = (Work, time, base, steps = 300) => ({
  Work,
  'A step': duration(time / steps),
  'Cost over plain': ratio(time / base),
});
printTable('Rules: 4 × 50,257 logits, a 500-token prompt, 300 steps', [
  row('Plain', costs.plain, costs.plain),
  row('repetitionPenalty, noRepeatNgramSize, 1,000 banned phrases', costs.rules, costs.plain),
  row('Five required phrases', costs.required, costs.plain),
  row('Four diverse groups', costs.diversity, costs.plain),
  row('100,000 allowed sequences, compiled (12 steps)', lists.allowed, lists.plain, 12),
]);
console.log(
  `\nWith the three rules, a step takes ${duration(early)} at token 100 and ${duration(late)} at token 4,000.`,
);
console.log(`Compiling the 100,000 allowed sequences takes ${duration(lists.compile)}.`);
