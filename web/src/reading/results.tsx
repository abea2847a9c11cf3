import { useState } from 'preact/hooks';
import { Code } from '../ui/code';
import { Choice } from '../ui/controls';
import { Differences, differing, wordsOf } from '../ui/differences';
import { count } from '../ui/format';
import { Alert, Card } from '../ui/layout';
import { referenceOf, Timeline } from './timeline';
import { type Decoding, type Line, METHODS, type ReadResult } from './types';

function Tallies({ lines }: { lines: Line[] }) {
  const total = lines.flatMap(referenceOf).length;
  return (
    <div class="thirds">
      {METHODS.map(({ key, name, tone }) => {
        const missed = lines.flatMap((line) => differing(referenceOf(line), wordsOf(line[key]?.text ?? '')));
        const right = missed.filter((wrong) => !wrong).length;
        return (
          <Card key={key} title={name} tone={tone}>
            <p class="tally">
              <b>{lines[0][key] ? right : '–'}</b> of {total} words right
            </p>
            <span class="track">
              <i style={{ width: `${(100 * right) / total}%` }} />
            </span>
          </Card>
        );
      })}
    </div>
  );
}

function save(text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: 'transcript.txt' }).click();
  URL.revokeObjectURL(href);
}

function Transcript({ decoding: { text, words, wordCount }, line }: { decoding: Decoding; line: Line }) {
  const drawn = words.map((word) => word.text);
  return (
    <>
      <Differences words={drawn} reference={referenceOf(line)} />{' '}
      {drawn.join(' ') !== text && (
        <button type="button" onClick={() => save(text)}>
          Save all {count(wordCount, 'word')}
        </button>
      )}
    </>
  );
}

export function Results({ lines, modelProblem, code }: ReadResult) {
  const [chosen, choose] = useState('3');
  const line = lines[Number(chosen)] ?? lines[0];
  const numbers = Object.fromEntries(lines.map((_, i) => [i, String(i + 1)]));
  return (
    <>
      {modelProblem && <Alert problem={{ message: modelProblem }} />}
      {line.truth && <Tallies lines={lines} />}
      <Card
        title={line.truth ? `Line ${Number(chosen) + 1} of ${lines.length}` : 'Transcripts'}
        aside={line.truth && <Choice label="Line" options={numbers} value={chosen} onChange={choose} />}
      >
        <dl class="transcripts">
          {line.truth && (
            <div>
              <dt>Printed text</dt>
              <dd>{line.truth}</dd>
            </div>
          )}
          {METHODS.map(
            ({ key, name, tone }) =>
              line[key] && (
                <div key={key} data-tone={tone}>
                  <dt>{name}</dt>
                  <dd>
                    <Transcript decoding={line[key]} line={line} />
                  </dd>
                </div>
              ),
          )}
        </dl>
        <small>Words that differ from the {line.truth ? 'printed text' : 'greedy reading'} are marked.</small>
      </Card>
      <Card title="Spans and confidence">
        <Timeline line={line} />
      </Card>
      <Code code={code} />
    </>
  );
}
