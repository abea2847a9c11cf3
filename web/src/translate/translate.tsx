import { ModelFields, RunModel } from '../models/model-controls';
import { Player, usePlayer } from '../tree/player';
import { lastStep, MAX_DRAWN_STEPS } from '../tree/trace';
import { Tree } from '../tree/tree';
import { Code } from '../ui/code';
import { Field, Slider, TextInput, useSettings } from '../ui/controls';
import { Differences, wordsOf } from '../ui/differences';
import { literal, signed } from '../ui/format';
import { Card, Intro } from '../ui/layout';
import { useJob } from '../workers/use-job';
import {
  inputOf,
  MAX_TOKENS,
  type TranslateProgress,
  type TranslateRequest,
  type Translation,
  takesInstruction,
} from './types';
import TranslateWorker from './worker?worker';

const MODELS = ['Xenova/t5-small', 'Xenova/opus-mt-en-de', 'Xenova/opus-mt-en-fr', 'Xenova/opus-mt-en-es'];
const MAX_CHARACTERS = 300;

const codeFor = (request: TranslateRequest) => `import { pipeline } from '@huggingface/transformers';
import { rankedOutputs } from 'beamkit/transformers';

const translator = await pipeline('translation', ${literal(request.model.name)}, { dtype: '${request.model.dtype}' });
const text = ${literal(inputOf(request))};
const options = { num_beams: ${request.beamWidth}, length_penalty: ${request.lengthPenalty}, max_new_tokens: ${MAX_TOKENS} };
for (const output of await rankedOutputs(translator, text, options)) console.log(output.score, output.text);`;

function Scored({ translation, greedy = translation }: { translation: Translation; greedy?: Translation }) {
  return (
    <li>
      <p>
        <Differences words={wordsOf(translation.text)} reference={wordsOf(greedy.text)} />
        {translation.finishReason === 'length' && <small> (cut off)</small>}
      </p>
      <b title="Score">{signed(translation.score, 3)}</b>
    </li>
  );
}

function SearchTree({ nodes, ranked, greedy }: TranslateProgress) {
  const player = usePlayer(nodes ? lastStep(nodes) : 0);
  return (
    <Card title="Search tree" aside={ranked && <Player {...player} />}>
      {nodes ? (
        <Tree
          nodes={nodes}
          step={player.step}
          best={ranked?.[0].tokens}
          greedy={greedy?.tokens}
          probabilities
          growing
        />
      ) : (
        <p class="empty">Press Translate, and the tree grows here token by token.</p>
      )}
      {player.steps === MAX_DRAWN_STEPS && <small>The first {MAX_DRAWN_STEPS} steps are drawn.</small>}
    </Card>
  );
}

export function Translate() {
  const [request, set] = useSettings<TranslateRequest>({
    model: { name: MODELS[0], dtype: 'q8' },
    instruction: 'translate English to German:',
    text: 'He changed his mind at the last moment.',
    beamWidth: 4,
    lengthPenalty: 1,
  });
  const job = useJob<TranslateRequest, TranslateProgress, TranslateProgress>(TranslateWorker);
  const shown = (job.busy ? job.progress : job.result) ?? {};
  const { ranked, greedy } = shown;
  return (
    <>
      <Intro title="Beam search for Transformers.js">
        A real translation model runs in this browser, and beamkit ranks its alternatives.
      </Intro>
      <div class="split">
        <div class="card stack">
          <Field label="Text" readout={`${request.text.length} / ${MAX_CHARACTERS}`}>
            {(field) => (
              <textarea
                {...field}
                class="prose"
                rows={3}
                maxLength={MAX_CHARACTERS}
                value={request.text}
                onInput={(event) => set({ text: event.currentTarget.value })}
              />
            )}
          </Field>
          {takesInstruction(request.model) && (
            <TextInput
              label="Instruction"
              hint="T5 also knows French and Romanian."
              value={request.instruction}
              onChange={(instruction) => set({ instruction })}
            />
          )}
          <ModelFields model={request.model} suggestions={MODELS} onChange={(model) => set({ model })} />
          <Slider
            label="Beam width"
            min={2}
            max={8}
            value={request.beamWidth}
            onChange={(beamWidth) => set({ beamWidth })}
          />
          <Slider
            label="Length penalty"
            min={0}
            max={2}
            step={0.1}
            value={request.lengthPenalty}
            onChange={(lengthPenalty) => set({ lengthPenalty })}
          />
          <RunModel action="Translate" job={job} onRun={() => job.run(request)} />
        </div>
        <div class="stack">
          <SearchTree {...shown} />
          {ranked && (
            <div class="halves">
              <Card title="Greedy" tone="greedy" aside={<small>score</small>}>
                <ul class="ranked">{greedy && <Scored translation={greedy} />}</ul>
              </Card>
              <Card title="Beam" tone="beam" aside={<small>score</small>}>
                <ol class="ranked">
                  {ranked.map((translation) => (
                    <Scored {...{ translation, greedy }} />
                  ))}
                </ol>
                <small>Words that differ from the greedy output are marked.</small>
              </Card>
            </div>
          )}
          <Code code={codeFor(request)} />
        </div>
      </div>
    </>
  );
}
