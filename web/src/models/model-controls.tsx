import { oneOf, text } from '../state/settings';
import { Select, TextInput } from '../ui/controls';
import { megabytes } from '../ui/format';
import { Alert, useProblemAt } from '../ui/messages';
import { RunButton } from '../ui/run-button';
import type { JobState } from '../workers/use-job';
import { type ModelChoice, type ModelProgress, WEIGHTS } from './choice';

export const modelSettings = (name: string) => ({ model: text(name), dtype: oneOf(WEIGHTS, 'q8') });

interface FieldsProps {
  choice: ModelChoice;
  suggestions: string[];
  onChange(change: Partial<ModelChoice>): void;
}

export function ModelFields({ choice, suggestions, onChange }: FieldsProps) {
  return (
    <>
      <TextInput
        label="Model"
        hint="Downloaded from huggingface.co when you ask, unless it is a /folder on this site."
        suggestions={suggestions}
        value={choice.model}
        onChange={(model) => onChange({ model })}
      />
      <Select label="Weights" options={WEIGHTS} value={choice.dtype} onChange={(dtype) => onChange({ dtype })} />
    </>
  );
}

interface RunProps {
  action: string;
  job: JobState<unknown, unknown, ModelProgress> & { cancel(): void };
  onRun(): void;
}

function statusOf({ busy, cancelled, progress }: RunProps['job']): string {
  const download = progress?.download;
  if (!busy) return cancelled ? 'Cancelled.' : '';
  if (!download) return progress?.activity ?? 'Starting…';
  if (download.total === 0) return 'Looking for the model…';
  return download.loaded < download.total ? 'Downloading…' : 'Preparing the model…';
}

/** The button, what the job is doing, and any problem that no control shows. */
export function RunModel({ action, job, onRun }: RunProps) {
  const download = job.progress?.download;
  const problem = useProblemAt();
  return (
    <div class="field">
      <RunButton action={problem?.fatal ? 'Try again' : action} busy={job.busy} onRun={onRun} onCancel={job.cancel} />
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
      <Alert problem={problem} />
    </div>
  );
}
