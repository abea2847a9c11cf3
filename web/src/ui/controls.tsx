import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { Alert, useProblemAt } from './messages';

interface Control<Value> {
  label: string;
  hint?: string;
  disabled?: boolean;
  value: Value;
  onChange(value: Value): void;
}

interface FieldProps extends Pick<Control<never>, 'label' | 'hint' | 'disabled'> {
  readout?: ComponentChildren;
  children(attributes: { id: string; disabled?: boolean; 'aria-describedby'?: string }): ComponentChildren;
}

export function Field({ label, hint, disabled, readout, children }: FieldProps) {
  const id = useId();
  const problem = useProblemAt(label);
  return (
    <div class="field">
      <div class="field-head">
        <label for={id}>{label}</label>
        <span aria-hidden="true">{readout}</span>
      </div>
      {children({ id, disabled, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      <Alert problem={problem} />
    </div>
  );
}

export function Slider(
  props: Omit<Control<number>, 'value'> & { value?: number; min: number; max: number; step?: number },
) {
  const { value, min, max, step, onChange } = props;
  return (
    <Field {...props} readout={String(value ?? 'default').replace('-', '−')}>
      {(field) => (
        <input
          type="range"
          {...{ ...field, min, max, step }}
          value={value ?? 0}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
      )}
    </Field>
  );
}

export function Select<Key extends string>(props: Control<Key> & { options: Partial<Record<Key, string>> }) {
  return (
    <Field {...props}>
      {(field) => (
        <select {...field} value={props.value} onChange={(event) => props.onChange(event.currentTarget.value as Key)}>
          {Object.entries<string | undefined>(props.options).map(([key, name]) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function TextInput(props: Control<string> & { placeholder?: string; code?: boolean; suggestions?: string[] }) {
  const { value, placeholder, suggestions, onChange } = props;
  return (
    <Field {...props}>
      {(field) => (
        <>
          <input
            type="text"
            class={props.code ? 'code' : undefined}
            {...{ ...field, value, placeholder }}
            list={suggestions && `${field.id}-list`}
            spellcheck={false}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
          <datalist id={`${field.id}-list`}>
            {suggestions?.map((suggestion) => (
              <option key={suggestion} value={suggestion} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}

/** A row of radio buttons. */
export function Choice<Key extends string>(props: Control<Key> & { options: Record<Key, string> }) {
  const name = useId();
  return (
    <fieldset class="choice" aria-label={props.label}>
      {Object.entries<string>(props.options).map(([key, text]) => (
        <label key={key}>
          <input type="radio" name={name} checked={key === props.value} onChange={() => props.onChange(key as Key)} />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

export function Checkbox({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function TextArea(props: Control<string> & { maxLength: number; rows: number }) {
  const { value, maxLength, rows, onChange } = props;
  return (
    <Field {...props} readout={`${value.length} / ${maxLength}`}>
      {(field) => (
        <textarea
          {...{ ...field, value, maxLength, rows }}
          class="prose"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
