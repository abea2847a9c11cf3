import { useState } from 'preact/hooks';
import type { Range } from '../state/settings';
import { Code } from '../ui/code';
import { Choice, Slider } from '../ui/controls';
import { download } from '../ui/copy';
import { differing, wordsOf } from '../ui/differences';
import { count } from '../ui/format';
import { Card, Scroller } from '../ui/layout';
import { percentOf, referenceOf, Timeline } from './timeline';
import { type Decoding, type Line, type ReadResult, TONES } from './types';

/** Words with less confidence than this, in percent, are marked. */
type Doubt = Range & { value: number; onChange(value: number): void };

/** The line of the prose sample that is shown first. */
const FIRST_LINE = '3';

function Tallies({ lines, areFields }: { lines: Line[]; areFields: boolean }) {
  const total = areFields ? lines.length : lines.flatMap(referenceOf).length;
  function rightIn(line: Line, text = ''): number {
    return areFields
      ? Number(text === line.truth)
      : differing(referenceOf(line), wordsOf(text)).filter((missed) => !missed).length;
  }
  return (
    <div class="tallies">
      {lines[0].decodings.map(({ method }, i) => {
        const right = lines.reduce((sum, line) => sum + rightIn(line, line.decodings[i].text), 0);
        return (
          <Card key={method} title={method} tone={TONES[method]}>
            <p class="tally">
              <b>{right}</b> of {total} {areFields ? 'fields' : 'words'} right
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

function Transcript({
  decoding: { text, words, wordCount },
  line,
  doubt,
}: {
  decoding: Decoding;
  line: Line;
  doubt: number;
}) {
  if (text === undefined) return <span class="muted">Nothing fits</span>;
  if (text === '') return <span class="muted">(nothing)</span>;
  const different = differing(
    words.map((word) => word.text),
    referenceOf(line),
  );
  let end = 0;
  const parts = words.flatMap((word, i) => {
    // Scripts without spaces have words too.
    const start = Math.max(end, text.indexOf(word.text, end));
    const before = text.slice(end, start);
    end = start + word.text.length;
    const Tag = different[i] ? 'mark' : 'span';
    const confidence = percentOf(word);
    return [
      before,
      <Tag class={confidence < doubt ? 'doubtful' : undefined} title={`Confidence ${confidence}%`}>
        {word.text}
      </Tag>,
    ];
  });
  return (
    <>
      {parts}
      {end < text.trimEnd().length && (
        <button type="button" class="small" onClick={() => download('transcript.txt', text)}>
          Save all {count(wordCount, 'word')}
        </button>
      )}
    </>
  );
}

function Key({ doubt, line }: { doubt: Doubt; line: Line }) {
  return (
    <div class="key">
      <small>
        <mark>Highlighted</mark> words differ from the {line.truth ? 'printed text' : 'greedy reading'}.{' '}
        <span class="doubtful">Underlined</span> words are those that the decoder doubts.
      </small>
      <Slider label="Doubt below, in %" {...doubt} />
    </div>
  );
}

function Fields({ lines, doubt }: { lines: Line[]; doubt: Doubt }) {
  return (
    <Card title="Readings" aside={<small>with their confidence</small>}>
      <Scroller label="Table of readings">
        <table class="readings">
          <thead>
            <tr>
              <th scope="col">Printed text</th>
              {lines[0].decodings.map(({ method }) => (
                <th scope="col" data-tone={TONES[method]}>
                  {method}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {lines.map((line) => (
              <tr>
                <th scope="row">{line.truth}</th>
                {line.decodings.map((decoding) => (
                  <td>
                    <span class="reading">
                      <Transcript {...{ decoding, line }} doubt={doubt.value} />
                    </span>
                    <small>{decoding.words.map((word) => ` ${percentOf(word)}%`)}</small>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <Key doubt={doubt} line={lines[0]} />
    </Card>
  );
}

function Sentences({ lines, doubt }: { lines: Line[]; doubt: Doubt }) {
  const [chosen, choose] = useState(FIRST_LINE);
  const line = lines[Number(chosen)] ?? lines[0];
  const numbers = Object.fromEntries(lines.map((_, i) => [i, String(i + 1)]));
  return (
    <>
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
          {line.decodings.map((decoding) => (
            <div key={decoding.method} data-tone={TONES[decoding.method]}>
              <dt>{decoding.method}</dt>
              <dd>
                <Transcript {...{ decoding, line }} doubt={doubt.value} />
              </dd>
            </div>
          ))}
        </dl>
        <Key {...{ doubt, line }} />
      </Card>
      <Card title="Spans and confidence">
        <Timeline line={line} />
      </Card>
    </>
  );
}

export function Results({
  lines,
  program,
  areFields,
  doubt,
}: ReadResult & { lines: Line[]; areFields: boolean; doubt: Doubt }) {
  return (
    <>
      {lines[0].truth && <Tallies {...{ lines, areFields }} />}
      {areFields ? <Fields {...{ lines, doubt }} /> : <Sentences {...{ lines, doubt }} />}
      {program && <Code {...program} />}
    </>
  );
}
