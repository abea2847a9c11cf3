import { Code } from '../ui/code';
import { count } from '../ui/format';
import { Card, Intro } from '../ui/layout';
import { Alert } from '../ui/messages';
import { literal } from '../ui/program';
import { RunButton } from '../ui/run-button';
import { useJob } from '../workers/use-job';
import { BEAM_WIDTH, CASES, type Timing } from './cases';
import plainJs from './plain-js.mjs?raw';
import { duration } from './timing.mjs';
import SpeedWorker from './worker?worker';

const CONTENDERS = [
  { key: 'beamkit', name: 'beamkit' },
  { key: 'plain', name: 'Plain JavaScript' },
] as const;

const CODE = `import { beamSearch, exactSearch } from 'beamkit';
import { plainBeamSearch, plainViterbi } from './plain-js.mjs';

function millisecondsFor(call) {
  for (const start = performance.now(); performance.now() - start < 100; ) call(); // warm-up
  let calls = 0;
  const start = performance.now();
  for (; performance.now() - start < 100; calls++) call();
  return (performance.now() - start) / calls;
}

function randomRows(rows, vocabSize) {
  const weights = () => Array.from({ length: vocabSize }, () => Math.exp(10 * Math.random()));
  const normalised = (row, total = row.reduce((a, b) => a + b)) => row.map((weight) => weight / total);
  return Float32Array.from(Array.from({ length: rows }, () => normalised(weights())).flat());
}

for (const [name, search, steps, vocabSize] of [
${CASES.map((job) => `  ${literal([job.name, job.search, job.steps, job.vocabSize])},`).join('\n')}
]) {
  const data = randomRows(steps, vocabSize);
  const transitions = search === 'exact' && randomRows(vocabSize, vocabSize).map(Math.log);
  const calls = transitions
    ? [() => exactSearch(data, { vocabSize, transitions }), () => plainViterbi(data, vocabSize, transitions)]
    : [() => beamSearch(data, { vocabSize, beamWidth: ${BEAM_WIDTH} }), () => plainBeamSearch(data, vocabSize, ${BEAM_WIDTH})];
  const [beamkit, plain] = calls.map((call) => millisecondsFor(call).toFixed(3));
  console.log(name + ': beamkit', beamkit, 'ms, plain JavaScript', plain, 'ms');
}`;

function Verdict({ beamkit, plain }: Timing) {
  const ratio = Math.max(plain / beamkit, beamkit / plain);
  const times = Number(ratio.toPrecision(2)).toLocaleString('en');
  return (
    <span class={beamkit < plain ? 'badge good' : 'badge'}>{`${times}× ${beamkit < plain ? 'faster' : 'slower'}`}</span>
  );
}

function Bars({ timing }: { timing?: Timing }) {
  return (
    <dl class="bars">
      {CONTENDERS.map(({ key, name }) => (
        <div key={key} class={key}>
          <dt>{name}</dt>
          <dd>
            <span class="track">
              {timing && <i style={{ width: `${(100 * timing[key]) / Math.max(timing.beamkit, timing.plain)}%` }} />}
            </span>
            <b>{timing ? duration(timing[key]) : '–'}</b>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Speed() {
  const { run, cancel, busy, progress, result, problem } = useJob<null, Timing[], Timing[]>(SpeedWorker);
  const timings = (busy ? progress : result) ?? [];
  const button = <RunButton action="Run the benchmark" busy={busy} onRun={() => run(null)} onCancel={cancel} />;
  return (
    <>
      <Intro title="How fast is it here?" aside={button}>
        beamkit and plain JavaScript take turns on the same random probabilities, in this browser, and must agree on the
        best score. Shorter bars are better.
      </Intro>
      <Alert problem={problem} />
      <div class="halves even" aria-live="polite">
        {CASES.map(({ name, search, steps, vocabSize }, i) => (
          <Card
            key={name}
            title={name}
            aside={timings[i] ? <Verdict {...timings[i]} /> : busy && i === timings.length && <small>Timing…</small>}
          >
            <small>
              {count(steps, 'step')} × {count(vocabSize, 'token')}
              {search === 'beam' && `, width ${BEAM_WIDTH}`}
            </small>
            <Bars timing={timings[i]} />
          </Card>
        ))}
      </div>
      <small>
        Each time is for one call: the median of three rounds, after a warm-up. The plain beam search keeps a running
        list of the best candidates; the plain exact search is Viterbi on typed arrays.
      </small>
      <Code code={CODE} module={{ name: 'plain-js.mjs', text: plainJs }} />
    </>
  );
}
