// Each method's words, laid over the frames or seconds that they span.
import type { Span } from 'beamkit';
import { differing, wordsOf } from '../ui/differences';
import { count, shorten } from '../ui/format';
import { Scroller } from '../ui/layout';
import { type Line, TONES } from './types';

const SCALES = {
  frame: {
    pixels: 6.5,
    most: 3000,
    tick: 20,
    name: (at: number) => (at === 0 ? 'frame 0' : String(at)),
    span: ({ start, end }: Span) => `frames ${start} to ${end - 1}`,
  },
  second: {
    pixels: 200,
    most: Infinity,
    tick: 1,
    name: (at: number) => `${at} s`,
    span: ({ start, end }: Span) => `${start.toFixed(2)} to ${end.toFixed(2)} s`,
  },
};
const PIXELS_PER_CHARACTER = 4;

/** What a line's readings are compared with: the true text if it is known. */
export const referenceOf = ({ truth, decodings: [greedy] }: Line) =>
  truth ? wordsOf(truth) : greedy.words.map((word) => word.text);

export const percentOf = ({ confidence }: Span) => Math.round(100 * confidence);

export function Timeline({ line }: { line: Line }) {
  const scale = SCALES[line.unit];
  const length = Math.min(line.length, scale.most);
  const share = (at: number) => `${(100 * at) / length}%`;
  const tick = length > 2 * scale.tick ? scale.tick : scale.tick / 4;

  function bar(word: Span, different: boolean) {
    const { text, start, end, confidence } = word;
    const Tag = different ? 'mark' : 'span';
    return (
      <li
        style={{ left: share(start), width: share(Math.min(end, length) - start), '--confidence': confidence }}
        title={`${text}: ${scale.span(word)}`}
      >
        <Tag>{shorten(text, 3 + ((end - start) * scale.pixels) / PIXELS_PER_CHARACTER)}</Tag>
        <i />
        <small>{percentOf(word)}</small>
      </li>
    );
  }
  return (
    <>
      <Scroller label="Timeline">
        <div class="timeline" style={{ minWidth: `${length * scale.pixels}px` }}>
          {line.decodings.map(({ method, words }) => {
            const different = differing(
              words.map((word) => word.text),
              referenceOf(line),
            );
            return (
              <ol key={method} aria-label={method} data-tone={TONES[method]}>
                {words.map((word, i) => word.start < length && bar(word, different[i]))}
              </ol>
            );
          })}
          <div class="axis">
            {Array.from({ length: Math.ceil(length / tick - 0.3) }, (_, i) => (
              <small style={{ left: share(i * tick) }}>{scale.name(i * tick)}</small>
            ))}
          </div>
        </div>
      </Scroller>
      <small>
        A bar shows where its word lies. The number is the decoder’s confidence in the word, in percent.
        {length < line.length && ` The first ${length} of ${count(line.length, line.unit)} are drawn.`}
      </small>
    </>
  );
}
