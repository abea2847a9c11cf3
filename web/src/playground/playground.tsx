import type { ScoreKind } from 'beamkit';
import { useMemo } from 'preact/hooks';
import { TextEditor } from '../files/inputs';
import type { Source } from '../files/source';
import { Player, usePlayer } from '../tree/player';
import { lastStep } from '../tree/trace';
import { Tree } from '../tree/tree';
import { Code } from '../ui/code';
import { Choice, SCORE_KINDS, Select, Slider, useSettings } from '../ui/controls';
import { count } from '../ui/format';
import { Alert, Card, Intro, Working } from '../ui/layout';
import { useLiveJob } from '../workers/use-job';
import { HeatMap } from './heat-map';
import { Outcomes } from './outcomes';
import { INITIAL_SOURCES, PRESET_NOTES, PRESETS, type Preset } from './presets';
import type { SearchRequest, SearchResult } from './types';
import SearchWorker from './worker?worker';

const SELECTIONS = { auto: 'Automatic', heap: 'Heap', partition: 'Partition', sort: 'Full sort' };

function Charts({ result, isModel }: { result: SearchResult; isModel: boolean }) {
  const { nodes, heat, steps, vocabSize, stepNames, probabilities } = result;
  const player = usePlayer(lastStep(nodes));
  const drawn = heat[0].values.length;
  return (
    <div class="charts">
      <Card title="Step probabilities">
        <HeatMap result={result} step={player.step} />
        <small>
          {isModel
            ? 'The model’s rows along the best path.'
            : `${count(steps, 'step')} × ${count(vocabSize, 'token')}.`}
          {drawn < steps && ` All are searched; the first ${drawn} steps are drawn.`}
          {heat.length < vocabSize && ` The ${heat.length} likeliest tokens are shown.`} The beam’s choices are
          outlined.
        </small>
      </Card>
      <Card title="Search tree" aside={<Player {...player} />}>
        <Tree
          {...{ nodes, stepNames, probabilities }}
          step={player.step}
          best={result.beam?.tokens}
          greedy={result.greedy?.tokens}
        />
      </Card>
    </div>
  );
}

export function Playground() {
  const [settings, set] = useSettings({
    preset: 'model' as Preset,
    beamWidth: 3,
    lengthPenalty: 0,
    selection: 'auto' as SearchRequest['selection'],
    kinds: { matrix: 'probs', tagger: 'probs' } as Record<string, ScoreKind>,
    ...INITIAL_SOURCES,
  });
  const { preset, beamWidth, lengthPenalty, selection, kinds } = settings;
  const isModel = preset === 'model';
  const request = useMemo<SearchRequest>(() => {
    const matrix = isModel ? undefined : settings[preset];
    const transitions = preset === 'tagger' ? settings.transitions : undefined;
    return { beamWidth, lengthPenalty, selection, input: kinds[preset], matrix, transitions };
  }, [settings]);
  const { result, problem, busy } = useLiveJob<SearchRequest, SearchResult>(SearchWorker, request);

  const setMatrix = (source: Source) => set({ [preset]: source });
  return (
    <>
      <Intro
        title="Watch a beam search"
        aside={<Choice label="Example" options={PRESETS} value={preset} onChange={(preset) => set({ preset })} />}
      >
        {PRESET_NOTES[preset]}
      </Intro>
      {request.matrix && (
        <div class="card editors">
          <TextEditor
            label="Matrix"
            hint="A row for each step. Type, paste or drop CSV, TSV or JSON."
            source={request.matrix}
            onChange={setMatrix}
          />
          {request.transitions && (
            <TextEditor
              label="Transitions"
              hint="Added for going from a row’s token to a column’s; -inf forbids it."
              source={request.transitions}
              onChange={(transitions) => set({ transitions })}
            />
          )}
          <Select
            label="The numbers are"
            options={SCORE_KINDS}
            value={request.input}
            onChange={(kind) => set({ kinds: { ...kinds, [preset]: kind } })}
          />
        </div>
      )}
      <Alert problem={problem} />
      <div class="card toolbar">
        <Slider
          label="Beam width"
          hint="Hypotheses kept at each step."
          min={1}
          max={8}
          value={beamWidth}
          onChange={(beamWidth) => set({ beamWidth })}
        />
        <Slider
          label="Length penalty"
          hint={isModel ? 'Higher values favour longer sentences.' : 'Not for a matrix: its paths are equally long.'}
          disabled={!isModel}
          min={0}
          max={2}
          step={0.1}
          value={lengthPenalty}
          onChange={(lengthPenalty) => set({ lengthPenalty })}
        />
        <Select
          label="Selection method"
          hint={isModel ? 'For a matrix only.' : 'Changes the speed, never the result.'}
          disabled={isModel}
          options={SELECTIONS}
          value={selection}
          onChange={(selection) => set({ selection })}
        />
      </div>
      <Working busy={busy} />
      {result && (
        <>
          <Outcomes result={result} />
          <Charts key={preset} result={result} isModel={isModel} />
          <Code code={result.code} />
        </>
      )}
    </>
  );
}
