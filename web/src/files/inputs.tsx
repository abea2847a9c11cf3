import type { ComponentChildren } from 'preact';
import { Field } from '../ui/controls';
import { megabytes, shorten } from '../ui/format';
import { newSource, type Source } from './source';

/** A text box with more than this in it makes typing lag. */
const MAX_EDITABLE = 200_000;

interface Props {
  label: string;
  hint?: string;
  source?: Source;
  onChange(source: Source): void;
}

function dropTarget(onFile: (file: File) => void) {
  return {
    onDrop({ dataTransfer }: DragEvent) {
      if (dataTransfer?.files[0]) onFile(dataTransfer.files[0]);
    },
  };
}

function FileButton(props: { label: string; onFile(file: File): void; children: ComponentChildren }) {
  function choose(input: HTMLInputElement) {
    if (input.files?.[0]) props.onFile(input.files[0]);
    // So that the same file can be chosen again once it is corrected.
    input.value = '';
  }
  return (
    <label class="button">
      {props.children}
      <input type="file" aria-label={props.label} onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

/** A file to choose or drop. */
export function FileInput({ label, hint, source, onChange, onRemove }: Props & { onRemove?(): void }) {
  const open = (file: File) => onChange(newSource(file.name, file));
  return (
    <div class="field" {...dropTarget(open)}>
      <div class="field-head">{label}</div>
      <div class="file">
        <FileButton label={`Open file: ${label}`} onFile={open}>
          Open file
        </FileButton>
        <span>{source ? shorten(source.name, 40) : 'or drop one here'}</span>
        {source && onRemove && (
          <button type="button" aria-label={`Remove: ${label}`} onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      {hint && <small>{hint}</small>}
    </div>
  );
}

/** Text to type, paste, drop or open. What is too long to edit is only named. */
export function TextEditor({ label, hint, source, onChange, prose }: Props & { source: Source; prose?: boolean }) {
  const { name, content } = source;
  const editable = typeof content === 'string';
  async function open(file: File) {
    onChange(newSource(file.name, file.size > MAX_EDITABLE ? file : await file.text()));
  }
  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData('text') ?? '';
    if (text.length <= MAX_EDITABLE) return;
    event.preventDefault();
    onChange(newSource('The pasted text', new Blob([text])));
  }
  return (
    <div class="editor" {...dropTarget(open)}>
      <Field label={label} hint={hint}>
        {(field) => (
          <textarea
            {...field}
            rows={6}
            class={prose ? 'prose' : undefined}
            wrap={prose ? 'soft' : 'off'}
            spellcheck={false}
            value={editable ? content : ''}
            placeholder={editable ? '' : `${name} (${megabytes(content.size)}) is in use,\nbut too long to edit here.`}
            onInput={(event) => onChange(newSource(label, event.currentTarget.value))}
            onPaste={paste}
          />
        )}
      </Field>
      <FileButton label={`Open file: ${label}`} onFile={open}>
        Open file
      </FileButton>
    </div>
  );
}
