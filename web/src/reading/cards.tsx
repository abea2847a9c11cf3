// The controls of Speech and OCR.
import { FileInput, TextEditor } from '../files/inputs';
import { TableInput } from '../files/table-input';
import { Choice, Select, Slider, TextInput } from '../ui/controls';
import { Card } from '../ui/layout';
import { Alert, useProblemAt } from '../ui/messages';
import { FIELDS, SETTINGS, type Settings } from './settings';
import { LABEL_READING, LM_UNITS, OMISSIONS, type ReadResult, WORD_MARKS } from './types';

const WEIGHT_LABELS = { lmWeight: 'Weight', wordBonus: 'Word bonus', characterBonus: 'Character bonus' };
const WEIGHT_KEYS = Object.keys(WEIGHT_LABELS) as (keyof typeof WEIGHT_LABELS)[];

export function OwnScores({ values, set, bind, result }: Settings & { result?: ReadResult }) {
  // What was said of one model's columns must not be applied to the next.
  const unanswered = { blank: '', omitted: 'unknown' } as const;
  const problem = useProblemAt(LABEL_READING);
  return (
    <div class="card tables">
      <TableInput
        label="Scores"
        hint="Type, paste or drop CSV, TSV or JSON, with a row for each frame."
        holds="steps"
        source={values.scores}
        initial={SETTINGS.scores.initial}
        preview={result?.preview}
        onChange={(scores) => set({ scores, ...(scores.name !== values.scores.name && unanswered) })}
      />
      <div class="table-input">
        <TextEditor
          label="Labels"
          placeholder={'A vocab.json, a JSON list or one label a line.\nNot needed if the scores have a header.'}
          rows={5}
          source={values.labels}
          initial={SETTINGS.labels.initial}
          onChange={(labels) => set({ labels, ...unanswered })}
        />
        <div class="field">
          <div class="field-head">{result?.alphabet ? 'Read as' : 'Not read yet'}</div>
          <Alert problem={problem} />
          {result?.alphabet && <p>{result.alphabet.description}</p>}
          {result?.alphabet?.warning && <p class="notice">{result.alphabet.warning}</p>}
        </div>
        <div class="switches">
          <TextInput
            label="Blank column"
            placeholder="Found by its name"
            hint="The column for “no label”, counted from 0."
            {...bind('blank')}
          />
          {values.omitted !== 'unknown' && (
            <Select label="The labels leave out" options={OMISSIONS} {...bind('omitted')} />
          )}
          <Select label="Words are marked by" options={WORD_MARKS} {...bind('wordMark')} />
        </div>
      </div>
    </div>
  );
}

export function FieldPattern({ values, bind }: Settings) {
  return (
    <div class="card toolbar pattern">
      <div class="field">
        <div class="field-head">Sample</div>
        <Choice label="Sample" options={FIELDS} {...bind('field')} />
      </div>
      <TextInput
        label="Pattern"
        hint="A regular expression that the whole field must match. Try changing it."
        code
        {...bind(values.field)}
      />
      <Slider label="Beam width" {...bind('beamWidth')} />
    </div>
  );
}

export function SearchCard({ values, bind }: Settings) {
  return (
    <Card title="Search">
      <TextInput
        label="Hotwords"
        hint="Words or phrases to favour, with commas between them."
        placeholder="For example: June, August"
        {...bind('hotwords')}
      />
      {values.input !== 'prose' && (
        <TextInput
          label="Pattern"
          hint="Optional: a regular expression for the whole text."
          code
          {...bind('pattern')}
        />
      )}
      <Slider label="Beam width" {...bind('beamWidth')} />
    </Card>
  );
}

export function LanguageModelCard({ values, set, bind, result }: Settings & { result?: ReadResult }) {
  const isEmma = values.text === SETTINGS.text.initial;
  const reset = WEIGHT_KEYS.some((key) => values[key] !== undefined) && (
    <button
      type="button"
      class="small"
      onClick={() => set({ lmWeight: undefined, wordBonus: undefined, characterBonus: undefined })}
    >
      Default weights
    </button>
  );
  return (
    <Card title="Language model" aside={reset}>
      {!values.arpa && (
        <TextEditor
          label="Training text"
          hint={`${isEmma ? 'The start of Jane Austen’s “Emma”. ' : ''}A model of three-word sequences is built as you type.`}
          prose
          rows={4}
          source={values.text}
          initial={SETTINGS.text.initial}
          onChange={(text) => set({ text })}
        />
      )}
      {isEmma && !values.arpa && result?.lines && !result.weights && (
        <p class="notice">“Emma” does not suit these labels, so no model is used. Give a text that does.</p>
      )}
      <FileInput
        label="ARPA model"
        hint="Used instead of the text; .arpa or .arpa.gz."
        source={values.arpa}
        onChange={(arpa) => set({ arpa })}
        onRemove={() => set({ arpa: undefined })}
      />
      <Select label="It is a model of" options={LM_UNITS} {...bind('lmUnit')} />
      {WEIGHT_KEYS.map((key) => (
        <Slider key={key} label={WEIGHT_LABELS[key]} {...bind(key)} value={values[key] ?? result?.weights?.[key]} />
      ))}
      <small>
        {values.lmWeight === 0 && 'At weight 0 the model is not used. '}
        The bonuses reward each word and character that is read. They need no model, so their gain is shown apart.
      </small>
    </Card>
  );
}
