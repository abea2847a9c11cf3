import { Checkbox, Select } from '../ui/controls';
import { count, tokenLabel } from '../ui/format';
import { Scroller } from '../ui/layout';
import { Alert, Answering } from '../ui/messages';
import type { Layout } from './grid';
import { type EditorProps, TextEditor } from './inputs';
import { KINDS, type Role } from './kinds';
import type { Preview } from './matrix';

function Cells({ label, cells: [names, ...rows] }: { label: string; cells: string[][] }) {
  return (
    <Scroller label={`Preview: ${label}`}>
      <table class="preview">
        <thead>
          <tr>
            <td />
            {names.slice(1).map((name) => (
              <th scope="col">{tokenLabel(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...values]) => (
            <tr>
              <th scope="row">{tokenLabel(name)}</th>
              {values.map((value) => (
                <td>{value}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

/** A table's text, beside how it was read and the switches that change that. */
export function TableInput({ preview, holds, ...editor }: EditorProps & { preview?: Preview; holds: Role }) {
  const { label, source, onChange } = editor;
  const change = (some: Layout) => onChange({ ...source, layout: { ...source.layout, ...some } });
  const { dims, cells, switches = [], notes = [], problem } = preview ?? {};
  const kind = source.layout?.kind ?? preview?.kind;
  const nouns = holds === 'steps' ? ['step', 'token'] : ['row', 'column'];
  return (
    <section class="table-input" aria-label={`Table: ${label}`}>
      <TextEditor {...editor} />
      <div class="field">
        <div class="field-head">
          {problem ? 'Not read yet' : 'Read as'}
          <span>{dims?.map((size, axis) => count(size, nouns[axis])).join(' × ')}</span>
        </div>
        <Answering.Provider value={change}>
          <Alert problem={problem} />
        </Answering.Provider>
        {cells && <Cells {...{ label, cells }} />}
        {!preview && <small>The table appears here as it was read.</small>}
        {notes.length > 0 && <small>{notes.join(' ')}</small>}
      </div>
      {switches.length > 0 && (
        <div class="switches">
          <Select
            label="The numbers are"
            options={{ ...(!kind && { '': 'Not known yet' }), ...KINDS[holds] }}
            value={kind ?? ''}
            onChange={(kind) => change({ kind: kind || undefined })}
          />
          {switches.map(({ key, label, on }) => (
            <Checkbox
              key={key}
              label={label}
              value={source.layout?.[key] ?? on}
              onChange={(on) => change({ [key]: on })}
            />
          ))}
        </div>
      )}
    </section>
  );
}
