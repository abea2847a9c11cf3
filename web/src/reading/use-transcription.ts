import { useEffect, useState } from 'preact/hooks';
import type { Source } from '../files/source';
import type { ModelChoice, ModelProgress } from '../models/choice';
import { asProblem, type Problem } from '../workers/protocol';
import { isSame, useJob } from '../workers/use-job';
import { readClip } from './clip';
import type { SpeechRequest } from './speech-worker';
import SpeechWorker from './speech-worker?worker';
import type { ReadResult, SearchSettings } from './types';

/** A new clip or model waits for `start`. Once the model has heard the clip, results follow the search's controls. */
export function useTranscription(audio: Source | undefined, choice: ModelChoice, search: SearchSettings | undefined) {
  const job = useJob<SpeechRequest, ReadResult, ModelProgress>(SpeechWorker);
  const [refused, setRefused] = useState<{ audio?: Source; problem: Problem }>();
  const { answered, busy, problem } = job;
  const isCurrent = answered?.clip.id === audio?.id && isSame(answered?.choice, choice);

  useEffect(() => {
    if (search && answered && isCurrent && !busy && !problem?.fatal && !isSame(answered.search, search))
      job.run({ ...answered, search });
  });
  async function start() {
    try {
      job.run({ choice, clip: await readClip(audio), search: search as SearchSettings });
    } catch (error) {
      setRefused({ audio, problem: { ...asProblem(error), at: 'Audio' } });
    }
  }
  const clipProblem = refused?.audio === audio ? refused?.problem : undefined;
  const jobProblem = isCurrent && !busy ? problem : undefined;
  return { job, start, outdated: job.result !== undefined && !isCurrent, problem: clipProblem ?? jobProblem };
}
