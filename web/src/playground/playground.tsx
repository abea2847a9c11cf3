import { useMemo } from 'preact/hooks';
import { TableInput } from '../files/table-input';
import { oneOf, ranged, source, useSettings } from '../state/settings';
import { Player, usePlayer } from '../tree/player';
import { lastStep } from '../tree/trace';
import { Tree } from '../tree/tree';
import { Code } from '../ui/code';
import { Choice, Select, Slider } from '../ui/controls';
import { count } from '../ui/format';
import { Card, Intro } from '../ui/layout';
import { Alert, Live } from '../ui/messages';
import { useLiveJob } from '../workers/use-job';
import { HeatMap } from './heat-map';
import { Outcomes, Ranking } from './outcomes';
import { INITIAL_SOURCES, PRESET_NOTES, PRESETS } from './presets';
import type { SearchReply, SearchRequest, SearchResult } from './types';
import SearchWorker from './worker?worker';

const SELECTIONS = { auto: 'Automatic', heap: 'Heap', partition: 'Partition', sort: 'Full sort' };

const SETTINGS = {
  preset: oneOf(PRESETS, 'model'),
  beamWidth: ranged(3, { min: 1, max: 8 }),
  lengthPenalty: ranged(0, { min: 0, max: 2, step: 0.1 }),
  selection: oneOf(SELECTIONS, 'auto'),
  matrix: source(INITIAL_SOURCES.matrix),
  tagger: source(INITIAL_SOURCES.tagger),
  transitions: source(INITIAL_SOURCES.transitions),
  startScores: source(INITIAL_SOURCES.startScores),
};

function Charts({ result, isModel }: { result: SearchResult; isModel: boolean }) {
  const { nodes, heat, steps, vocabSize, stepNames, probabilities } = result;
  const player = usePlayer(lastStep(nodes));
  const drawn = heat[0].values.length;
  return (
    <div class="charts">
      <div class="stack">
        <Outcomes result={result} />
        <Ranking result={result} />
      </div>
      <Card title="Search tree" aside={<Player {...player} />}>
        <Tree
          {...{ nodes, stepNames, probabilities }}
          step={player.step}
          best={result.beam[0]?.tokens}
          greedy={result.greedy?.tokens}
          below={(bands) => <HeatMap {...{ result, bands }} step={player.step} />}
        />
        <small>
          Under each step are its probabilities{isModel ? ' along the best path' : ''}, with the beam’s choice outlined.
          {drawn < steps && ` All ${count(steps, 'step')} are searched; the first ${drawn} are drawn.`}
          {heat.length < vocabSize && ` The ${heat.length} likeliest of ${count(vocabSize, 'token')} are shown.`}
        </small>
      </Card>
    </div>
  );
}

export function Playground({ view }: { view: string }) {
  const { values, set, bind } = useSettings(view, SETTINGS);
  const { preset } = values;
  const isModel = preset === 'model';
  const request = useMemo<SearchRequest>(() => {
    const { beamWidth, lengthPenalty, selection, matrix, tagger, transitions, startScores } = values;
    const tables = { model: {}, matrix: { matrix }, tagger: { matrix: tagger, transitions, startScores } }[preset];
    return { preset, beamWidth, lengthPenalty, selection, tables };
  }, [values]);
  const job = useLiveJob<SearchRequest, SearchReply>(SearchWorker, request);
  const {
    previews,
    search,
    problem = job.problem,
  } = (job.answered?.preset === preset && job.result) || ({} as Partial<SearchReply>);

  const table = (key: keyof typeof INITIAL_SOURCES) => ({
    source: values[key],
    initial: INITIAL_SOURCES[key],
    onChange: (source: (typeof values)[typeof key]) => set({ [key]: source }),
  });
  return (
    <>
      <Intro title="Watch a beam search" aside={<Choice label="Example" options={PRESETS} {...bind('preset')} />}>
        {PRESET_NOTES[preset]}
      </Intro>
      {!isModel && (
        <div class="card tables">
          <TableInput
            label="Matrix"
            hint="A row for each step. Type, paste or drop CSV, TSV or JSON."
            holds="steps"
            preview={previews?.matrix}
            {...table(preset)}
          />
          {preset === 'tagger' && (
            <>
              <TableInput
                label="Transitions"
                hint="For going from a row’s token to a column’s. A score of -inf forbids it."
                rows={5}
                holds="added"
                preview={previews?.transitions}
                {...table('transitions')}
              />
              <TableInput
                label="Start scores"
                placeholder="Optional: a number for each token, for coming first."
                rows={2}
                holds="added"
                preview={previews?.startScores}
                {...table('startScores')}
              />
            </>
          )}
        </div>
      )}
      <Alert problem={problem} />
      <div class="card toolbar">
        <Slider label="Beam width" hint="Sequences kept at each step." {...bind('beamWidth')} />
        <Slider
          label="Length penalty"
          hint={isModel ? 'Higher values favour longer sentences.' : 'Not for a matrix: its paths are equally long.'}
          disabled={!isModel}
          {...bind('lengthPenalty')}
        />
        <Select
          label="Selection method"
          hint={isModel ? 'For a matrix only.' : 'Changes the speed, never the result.'}
          disabled={isModel}
          options={SELECTIONS}
          {...bind('selection')}
        />
      </div>
      <Live busy={job.busy}>
        {search && (
          <>
            <Charts key={preset} result={search} isModel={isModel} />
            <Code {...search.program} />
          </>
        )}
      </Live>
    </>
  );
}
