import { Field } from '../ui/controls';
import { shorten } from '../ui/format';
import { Alert, useProblemAt } from '../ui/messages';
import { MAX_EDITABLE, newSource, openedSource, type Source } from './source';

interface Props {
  label: string;
  hint?: string;
  source?: Source;
  onChange(source: Source): void;
}

function dropTarget(onChange: Props['onChange']) {
  return {
    onDrop({ dataTransfer }: DragEvent) {
      if (dataTransfer?.files[0]) openedSource(dataTransfer.files[0]).then(onChange);
    },
  };
}

function FileButton({ label, onChange }: Props) {
  function choose(input: HTMLInputElement) {
    if (input.files?.[0]) openedSource(input.files[0]).then(onChange);
    // So that the same file can be chosen again once it is corrected.
    input.value = '';
  }
  return (
    <label class="button">
      Open file
      <input type="file" aria-label={`Open file: ${label}`} onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

/** A file to choose or drop. */
export function FileInput({ label, hint, source, onChange, onRemove }: Props & { onRemove?(): void }) {
  const problem = useProblemAt(label);
  return (
    <div class="field" {...dropTarget(onChange)}>
      <div class="field-head">{label}</div>
      <div class="file">
        <FileButton {...{ label, onChange }} />
        <span>{source ? shorten(source.name, 40) : 'or drop one here'}</span>
        {source && onRemove && (
          <button type="button" aria-label={`Remove: ${label}`} onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      {hint && <small>{hint}</small>}
      <Alert problem={problem} />
    </div>
  );
}

export interface EditorProps extends Props {
  source: Source;
  /** What the Reset button goes back to. */
  initial: Source;
  placeholder?: string;
  prose?: boolean;
  rows?: number;
}

const firstLine = (text: string) => /.*/.exec(text)?.[0];

/** Text to type, paste, drop or open. What is too long to edit is only named. */
export function TextEditor({ label, hint, source, initial, onChange, placeholder, prose, rows = 6 }: EditorProps) {
  const { name, content } = source;
  const editable = typeof content === 'string';
  function edit(text: string) {
    // Answers about one table must not be applied to the next.
    const sameTable = editable && firstLine(text) === firstLine(content);
    onChange(newSource(label, text, sameTable ? source.layout : undefined));
  }
  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData('text') ?? '';
    if (text.length <= MAX_EDITABLE) return;
    event.preventDefault();
    onChange(newSource('The pasted text', new Blob([text])));
  }
  return (
    <div class="editor" {...dropTarget(onChange)}>
      <Field label={label} hint={hint}>
        {(field) => (
          <textarea
            {...field}
            rows={rows}
            class={prose ? 'prose' : undefined}
            wrap={prose ? 'soft' : 'off'}
            spellcheck={false}
            value={editable ? content : ''}
            placeholder={editable ? placeholder : content && `${name} is open,\nbut cannot be edited here.`}
            onInput={(event) => edit(event.currentTarget.value)}
            onPaste={paste}
          />
        )}
      </Field>
      <div class="editor-buttons">
        {source !== initial && (
          <button type="button" aria-label={`Reset: ${label}`} onClick={() => onChange(initial)}>
            Reset
          </button>
        )}
        <FileButton {...{ label, onChange }} />
      </div>
    </div>
  );
}
