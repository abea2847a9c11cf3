import { Code } from '../ui/code';
import { count } from '../ui/format';
import { Alert, Card, Intro } from '../ui/layout';
import { useJob } from '../workers/use-job';
import { BEAM_WIDTH, CASES, type Timing } from './cases';
import { duration } from './timing.mjs';
import SpeedWorker from './worker?worker';

const CONTENDERS = [
  { key: 'beamkit', name: 'beamkit' },
  { key: 'plain', name: 'Plain JavaScript' },
] as const;

const CODE = `import { beamSearch } from 'beamkit';

const [steps, vocabSize, calls] = [${CASES[2].steps}, ${CASES[2].vocabSize}, 100];
const scores = Float32Array.from({ length: steps * vocabSize }, Math.random);
const search = () => beamSearch(scores, { vocabSize, beamWidth: ${BEAM_WIDTH} });

search(); // the first call starts the WebAssembly module
const start = performance.now();
for (let call = 0; call < calls; call++) search();
console.log((performance.now() - start) / calls, 'ms a call');`;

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
  const button = (
    <button type="button" class={busy ? 'large' : 'large primary'} onClick={busy ? cancel : () => run(null)}>
      {busy ? 'Cancel' : 'Run the benchmark'}
    </button>
  );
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
      <Code code={CODE} />
    </>
  );
}
