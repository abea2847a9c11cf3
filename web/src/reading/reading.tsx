import { useMemo } from 'preact/hooks';
import { FileInput } from '../files/inputs';
import { ModelFields, RunModel } from '../models/model-controls';
import { useSettings } from '../state/settings';
import { Choice } from '../ui/controls';
import { Card, Intro } from '../ui/layout';
import { Alert, Answering, Dated, Live, Problems } from '../ui/messages';
import { useLiveJob } from '../workers/use-job';
import { FieldPattern, LanguageModelCard, OwnScores, SearchCard } from './cards';
import { MAX_SECONDS } from './clip';
import { Results } from './results';
import { INPUTS, requestOf, SETTINGS, SPEECH_MODELS, searchOf } from './settings';
import type { ReadRequest, ReadResult } from './types';
import { useTranscription } from './use-transcription';
import ReadWorker from './worker?worker';

const NOTES = {
  prose:
    'PaddleOCR’s real output for eight blurred lines of Jane Austen’s “Persuasion”, picked for their mistakes. A language model knows which words are likely, and mends them.',
  fields:
    'PaddleOCR’s real output for heavily blurred fields, most picked for their mistakes. beamkit finds the likeliest reading that fits a pattern. A wrong digit can fit too.',
  files: 'Decode the output of your own CTC model, with hotwords, a pattern or a language model.',
  audio:
    'A speech model runs in this browser, and beamkit decodes its output. The language model helps most when its text is like the speech.',
};
const WAITING = {
  prose: '',
  fields: '',
  files: 'Once the scores and labels are read',
  audio: 'Once a clip is transcribed',
};

const sampleOf = (request?: ReadRequest) => (typeof request?.from === 'object' ? 'files' : request?.from);

export function Reading({ view }: { view: string }) {
  const settings = useSettings(view, SETTINGS);
  const { values, set, bind } = settings;
  const { input, model, dtype } = values;
  const request = useMemo(() => requestOf(values), [values]);
  const live = useLiveJob<ReadRequest, ReadResult>(ReadWorker, request);
  const speech = useTranscription(values.audio, { model, dtype }, request ? undefined : searchOf(values));

  const job = request ? live : speech.job;
  const isForInput = request ? sampleOf(live.answered) === sampleOf(request) : !(speech.outdated && job.busy);
  const result = isForInput ? job.result : undefined;
  const problem = (request ? live.problem : speech.problem) ?? result?.problem;
  const results = (
    <Dated outdated={!request && isForInput && speech.outdated} action="Transcribe">
      {request && !problem?.at && <Alert problem={problem} />}
      <Live busy={job.busy && (request !== undefined || result !== undefined)}>
        {result?.lines ? (
          <Results {...result} lines={result.lines} areFields={input === 'fields'} doubt={bind('doubt')} />
        ) : (
          WAITING[input] && <p class="empty">{WAITING[input]}, the readings appear here.</p>
        )}
      </Live>
    </Dated>
  );
  return (
    <Problems.Provider value={problem}>
      <Intro
        title="Better text from the same recogniser"
        aside={<Choice label="Input" options={INPUTS} {...bind('input')} />}
      >
        {NOTES[input]}
      </Intro>
      {input === 'files' && (
        <Answering.Provider value={set}>
          <OwnScores {...settings} result={result} />
        </Answering.Provider>
      )}
      {input === 'fields' ? (
        <>
          <FieldPattern {...settings} />
          {results}
        </>
      ) : (
        <div class={request ? 'split results-first' : 'split'}>
          <div class="stack">
            {!request && (
              <Card title="Your audio">
                <FileInput
                  label="Audio"
                  hint={`Up to ${MAX_SECONDS} seconds. The default model knows English.`}
                  source={values.audio}
                  onChange={(audio) => set({ audio })}
                />
                <ModelFields choice={values} suggestions={SPEECH_MODELS} onChange={set} />
                <RunModel action="Transcribe" job={speech.job} onRun={speech.start} />
              </Card>
            )}
            <SearchCard {...settings} />
            <LanguageModelCard {...settings} result={result} />
          </div>
          {results}
        </div>
      )}
    </Problems.Provider>
  );
}
