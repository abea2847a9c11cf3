import type { RankedOutput } from 'beamkit/transformers';
import { ModelFields, modelSettings, RunModel } from '../models/model-controls';
import { SearchTree, useSearch } from '../models/search-view';
import { ranged, text, useSettings } from '../state/settings';
import { Code } from '../ui/code';
import { Slider, TextArea, TextInput } from '../ui/controls';
import { Differences, wordsOf } from '../ui/differences';
import { signed } from '../ui/format';
import { Card, Intro } from '../ui/layout';
import { Dated, Problems } from '../ui/messages';
import { codeFor, type TranslateRequest, takesInstruction } from './request';
import TranslateWorker from './worker?worker';

const MODELS = ['Xenova/t5-small', 'Xenova/opus-mt-en-de', 'Xenova/opus-mt-en-fr', 'Xenova/opus-mt-en-es'];
const MAX_CHARACTERS = 300;

const SETTINGS = {
  text: text('The patient was taken to the hospital last night.'),
  instruction: text('translate English to German:'),
  required: text(),
  banned: text('Krankenhaus'),
  beamWidth: ranged(4, { min: 2, max: 8 }),
  lengthPenalty: ranged(1, { min: 0, max: 2, step: 0.1 }),
  ...modelSettings(MODELS[0]),
};

function Scored({ output, greedy = output }: { output: RankedOutput; greedy?: RankedOutput }) {
  return (
    <li>
      <p>
        <Differences words={wordsOf(output.text)} reference={wordsOf(greedy.text)} />
        {output.finishReason === 'length' && <small> (cut off)</small>}
      </p>
      <b>{signed(output.score)}</b>
    </li>
  );
}

export function Translate({ view }: { view: string }) {
  const { values, set, bind } = useSettings(view, SETTINGS);
  const { job, search, request, outdated, problem } = useSearch<TranslateRequest>(TranslateWorker, values);
  const { ranked, greedy } = search;
  return (
    <Problems.Provider value={problem}>
      <Intro title="Translate with your own words">
        A real translation model runs in this browser, and beamkit ranks its alternatives. Name words that the
        translation must use or avoid, and the search builds the sentence around them.
      </Intro>
      <div class="split">
        <div class="stack">
          <div class="card">
            <TextArea label="Text" rows={3} maxLength={MAX_CHARACTERS} {...bind('text')} />
            <TextInput label="Required words" placeholder="For example: letzte Nacht" {...bind('required')} />
            <TextInput
              label="Banned words"
              hint="Words or phrases of the translation, with commas between them."
              {...bind('banned')}
            />
            <RunModel action="Translate" job={job} onRun={() => job.run(values)} />
          </div>
          <Card title="Model and search">
            <ModelFields choice={values} suggestions={MODELS} onChange={set} />
            {takesInstruction(values) && (
              <TextInput label="Instruction" hint="T5 also knows French and Romanian." {...bind('instruction')} />
            )}
            <Slider label="Beam width" {...bind('beamWidth')} />
            <Slider label="Length penalty" {...bind('lengthPenalty')} />
          </Card>
        </div>
        <Dated outdated={outdated} action="Translate">
          {ranked && (
            <div class="halves">
              <Card title="Greedy" tone="greedy" aside={<small>score</small>}>
                <ul class="ranked">{greedy && <Scored output={greedy} />}</ul>
                <small>The model on its own, without required or banned words.</small>
              </Card>
              <Card title="Beam" tone="beam" aside={<small>score</small>}>
                <ol class="ranked">
                  {ranked.map((output) => (
                    <Scored {...{ output, greedy }} />
                  ))}
                </ol>
                <small>Words that differ from the greedy output are marked.</small>
              </Card>
            </div>
          )}
          <SearchTree search={search} action="Translate" />
          <Code code={codeFor(request)} />
        </Dated>
      </div>
    </Problems.Provider>
  );
}
