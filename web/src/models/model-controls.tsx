import { Select, TextInput } from '../ui/controls';
import { megabytes } from '../ui/format';
import { Alert } from '../ui/layout';
import type { JobState } from '../workers/use-job';
import type { Download, ModelChoice } from './load';

const WEIGHTS = { q8: '8-bit (smaller download)', fp32: '32-bit' };

export function ModelFields({
  model,
  suggestions,
  onChange,
}: {
  model: ModelChoice;
  suggestions: string[];
  onChange(model: ModelChoice): void;
}) {
  return (
    <>
      <TextInput
        label="Model"
        hint="Downloaded from huggingface.co when you ask, unless it is a /folder on this site."
        suggestions={suggestions}
        value={model.name}
        onChange={(name) => onChange({ ...model, name })}
      />
      <Select
        label="Weights"
        options={WEIGHTS}
        value={model.dtype}
        onChange={(dtype) => onChange({ ...model, dtype })}
      />
    </>
  );
}

interface RunProps {
  action: string;
  job: JobState<unknown, object & { download?: Download }> & { cancel(): void };
  onRun(): void;
}

function statusOf({ busy, cancelled, progress }: RunProps['job']): string {
  const download = progress?.download;
  if (!busy) return cancelled ? 'Cancelled.' : '';
  if (!download) return progress ? 'Running the model…' : 'Starting…';
  if (download.total === 0) return 'Looking for the model…';
  return download.loaded < download.total ? 'Downloading…' : 'Preparing the model…';
}

/** One button starts, cancels and retries, so that the keyboard's focus stays put. */
export function RunModel({ action, job, onRun }: RunProps) {
  const download = job.progress?.download;
  function start() {
    // Transformers.js remembers failed requests, so a retry needs a new worker.
    if (job.problem) job.cancel();
    onRun();
  }
  return (
    <div class="field">
      <button type="button" class={job.busy ? undefined : 'primary'} onClick={job.busy ? job.cancel : start}>
        {job.busy ? 'Cancel' : job.problem ? 'Try again' : action}
      </button>
      {job.busy && (
        <progress
          aria-label="Progress"
          {...(download?.total ? { value: download.loaded, max: download.total } : {})}
          key={Boolean(download?.total)}
        />
      )}
      <small class="status">
        <span role="status">{statusOf(job)}</span>
        {download?.total ? `${megabytes(download.loaded)} of ${megabytes(download.total)}` : ''}
      </small>
      <Alert problem={job.problem} />
    </div>
  );
}
