import type { RankedOutput } from 'beamkit/transformers';
import { TextEditor } from '../files/inputs';
import { newSource, type Source } from '../files/source';
import { ModelFields, modelSettings, RunModel } from '../models/model-controls';
import { SearchTree, useSearch } from '../models/search-view';
import { ranged, source, text, useSettings } from '../state/settings';
import { Code } from '../ui/code';
import { Slider, TextArea } from '../ui/controls';
import { Card, Intro } from '../ui/layout';
import { Dated, Problems } from '../ui/messages';
import { useLiveJob } from '../workers/use-job';
import { type ChatRequest, codeFor, OPTIONS } from './request';
import type { Verdict } from './schema';
import SchemaWorker from './schema-worker?worker';
import type { Answers } from './worker';
import ChatWorker from './worker?worker';

const MODELS = ['HuggingFaceTB/SmolLM2-135M-Instruct', 'HuggingFaceTB/SmolLM2-360M-Instruct'];
const MAX_CHARACTERS = 1000;
const ACTION = 'Fill the schema';

const PROMPT = `Give the customer, city, item, size and quantity of this order as JSON.

Hello, this is Maria Lopez from Lisbon. Please send me 3 jackets in size large.`;

const SCHEMA = newSource(
  'JSON Schema',
  `{
  "type": "object",
  "properties": {
    "customer": { "type": "string" },
    "city": { "type": "string" },
    "item": { "type": "string" },
    "size": { "enum": ["small", "medium", "large"] },
    "quantity": { "type": "integer", "minimum": 1 }
  },
  "required": [
    "customer", "city", "item", "size", "quantity"
  ],
  "additionalProperties": false
}`,
);

const SETTINGS = {
  prompt: text(PROMPT),
  schema: source(SCHEMA),
  beamWidth: ranged(2, { min: 1, max: 4 }),
  ...modelSettings(MODELS[0]),
};

function Answer({
  title,
  tone,
  output,
  verdict,
}: {
  title: string;
  tone: string;
  output?: RankedOutput;
  verdict?: Verdict;
}) {
  const badge = verdict && <span class={verdict === 'Fits the schema' ? 'badge good' : 'badge'}>{verdict}</span>;
  return (
    <Card {...{ title, tone }} aside={badge}>
      {output ? <pre class="answer">{output.text}</pre> : <small>Still writing…</small>}
      {output?.finishReason === 'length' && <small>It reached the limit of {OPTIONS.max_new_tokens} tokens.</small>}
    </Card>
  );
}

export function Chat({ view }: { view: string }) {
  const { values, set, bind } = useSettings(view, SETTINGS);
  const check = useLiveJob<Source, void>(SchemaWorker, values.schema);
  const { job, search, request, outdated, problem } = useSearch<ChatRequest>(ChatWorker, values);
  const { ranked, greedy, verdicts }: Answers = search;
  const code = codeFor(request);
  return (
    <Problems.Provider value={check.problem ?? problem}>
      <Intro title="JSON that always parses">
        A small chat model runs in this browser. beamkit lets it write only what fits your JSON Schema, so the answer
        has the right shape, although so small a model may still get a value wrong.
      </Intro>
      <div class="split wide">
        <div class="stack">
          <div class="card">
            <TextArea label="Prompt" rows={5} maxLength={MAX_CHARACTERS} {...bind('prompt')} />
            <TextEditor
              label="JSON Schema"
              rows={15}
              source={values.schema}
              initial={SCHEMA}
              onChange={(schema) => set({ schema })}
            />
            <RunModel action={ACTION} job={job} onRun={() => job.run(values)} />
          </div>
          <Card title="Model and search">
            <ModelFields choice={values} suggestions={MODELS} onChange={set} />
            <Slider label="Beam width" {...bind('beamWidth')} />
          </Card>
        </div>
        <Dated outdated={outdated} action={ACTION}>
          {ranked && (
            <div class="halves even">
              <Answer title="On its own" tone="greedy" output={greedy} verdict={verdicts?.free} />
              <Answer title="With the schema" tone="beam" output={ranked[0]} verdict={verdicts?.guided} />
            </div>
          )}
          {ranked && <small>Both answers come from the same prompt. The model itself never reads the schema.</small>}
          <SearchTree search={search} action={ACTION} />
          {code && <Code code={code} />}
        </Dated>
      </div>
    </Problems.Provider>
  );
}
