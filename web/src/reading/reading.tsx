import { useMemo } from 'preact/hooks';
import { FileInput, TextEditor } from '../files/inputs';
import { newSource } from '../files/source';
import { Choice, SCORE_KINDS, Select, Slider, TextInput, useSettings } from '../ui/controls';
import { Alert, Card, Intro, Working } from '../ui/layout';
import { useLiveJob } from '../workers/use-job';
import { AudioInput } from './audio-input';
import emma from './emma.txt?raw';
import { Results } from './results';
import { type OwnFiles, type ReadRequest, type ReadResult, type Recording, WORD_MARKS } from './types';
import ReadWorker from './worker?worker';

const INPUTS = { ocr: 'OCR sample', files: 'Your scores', audio: 'Your audio' };
const NOTES = {
  ocr: 'PaddleOCR’s real output for eight blurred lines of Jane Austen’s “Persuasion”, picked for their mistakes. The language model is built in this page, from the start of her “Emma”.',
  files: 'Decode the output of your own CTC model, with a language model built from text or read from an ARPA file.',
  audio:
    'A speech model runs in this browser, and beamkit decodes its output. The language model helps most when its text is like the speech.',
};
const UNITS = { word: 'Words', label: 'Characters or labels' };
const EMMA = newSource('Training text', emma);

function FileFields({ files, set }: { files: OwnFiles; set(some: Partial<OwnFiles>): void }) {
  return (
    <Card title="Your scores">
      <FileInput
        label="Scores"
        hint="CSV, TSV or JSON, with a row for each frame."
        source={files.scores}
        onChange={(scores) => set({ scores })}
      />
      <FileInput
        label="Labels"
        hint="A vocab.json, a JSON list or one label a line. Not needed if the scores have a header."
        source={files.labels}
        onChange={(labels) => set({ labels })}
        onRemove={() => set({ labels: undefined })}
      />
      <Select label="The numbers are" options={SCORE_KINDS} value={files.input} onChange={(input) => set({ input })} />
      <TextInput
        label="Blank column"
        hint="Counted from 0; usually the first or the last."
        value={files.blank}
        onChange={(blank) => set({ blank })}
      />
      <Select
        label="Words are marked by"
        options={WORD_MARKS}
        value={files.wordMark}
        onChange={(wordMark) => set({ wordMark })}
      />
    </Card>
  );
}

export function Reading() {
  const [{ kind, recording }, setInput] = useSettings<{ kind: keyof typeof INPUTS; recording?: Recording }>({
    kind: 'ocr',
  });
  const [files, setFiles] = useSettings<OwnFiles>({ input: 'probs', blank: '', wordMark: 'space' });
  const [search, set] = useSettings<Omit<ReadRequest, 'from'>>({
    text: EMMA,
    lmUnit: 'word',
    hotwords: '',
    beamWidth: 32,
    lmWeight: 0.25,
  });
  const request = useMemo<ReadRequest>(
    () => ({
      ...search,
      from: kind === 'files' ? { kind, ...files } : kind === 'audio' ? { kind, recording } : { kind },
    }),
    [search, kind, files, recording],
  );
  const { result, problem, busy } = useLiveJob<ReadRequest, ReadResult | undefined>(ReadWorker, request);

  return (
    <>
      <Intro
        title="Better text from the same recogniser"
        aside={<Choice label="Input" options={INPUTS} value={kind} onChange={(kind) => setInput({ kind })} />}
      >
        {NOTES[kind]}
      </Intro>
      <div class={kind === 'ocr' ? 'split results-first' : 'split'}>
        <div class="stack">
          {kind === 'files' && <FileFields files={files} set={setFiles} />}
          <div hidden={kind !== 'audio'}>
            <Card title="Your audio">
              <AudioInput onRecording={(recording) => setInput({ recording })} />
            </Card>
          </div>
          <Card title="Search">
            <TextInput
              label="Hotwords"
              hint="Words or phrases to favour, comma-separated."
              placeholder="For example: June, August"
              value={search.hotwords}
              onChange={(hotwords) => set({ hotwords })}
            />
            <Slider
              label="Beam width"
              min={1}
              max={128}
              value={search.beamWidth}
              onChange={(beamWidth) => set({ beamWidth })}
            />
          </Card>
          <Card title="Language model">
            <Slider
              label="Weight"
              min={0}
              max={1.5}
              step={0.05}
              value={search.lmWeight}
              onChange={(lmWeight) => set({ lmWeight })}
            />
            {!search.arpa && (
              <TextEditor
                label="Training text"
                hint="A 3-gram model is built as you type."
                prose
                source={search.text}
                onChange={(text) => set({ text })}
              />
            )}
            <FileInput
              label="ARPA model"
              hint="Used instead of the text; .arpa or .arpa.gz."
              source={search.arpa}
              onChange={(arpa) => set({ arpa })}
              onRemove={() => set({ arpa: undefined })}
            />
            <Select
              label="It is a model of"
              options={UNITS}
              value={search.lmUnit}
              onChange={(lmUnit) => set({ lmUnit })}
            />
          </Card>
        </div>
        <div class="stack">
          <Alert problem={problem} />
          <Working busy={busy} />
          {result && <Results {...result} />}
          {!result && !problem && kind !== 'ocr' && (
            <p class="empty">
              {kind === 'files' ? 'Open a file of scores' : 'Transcribe an audio file'}, and its three readings appear
              here.
            </p>
          )}
        </div>
      </div>
    </>
  );
}
