// Each method's words, laid over the frames that they span.
import { differing, wordsOf } from '../ui/differences';
import { shorten } from '../ui/format';
import { Scroller } from '../ui/layout';
import { type Line, METHODS } from './types';

const PIXELS_PER_FRAME = 6.5;
const MAX_FRAMES = 3000;

/** What a line's readings are compared with: the true text if it is known. */
export const referenceOf = ({ truth, greedy }: Line) =>
  truth ? wordsOf(truth) : greedy.words.map((word) => word.text);

export function Timeline({ line }: { line: Line }) {
  const frames = Math.min(line.frames, MAX_FRAMES);
  const share = (frame: number) => `${(100 * frame) / frames}%`;
  const tickEvery = frames > 40 ? 20 : 5;
  return (
    <>
      <Scroller label="Timeline">
        <div class="timeline" style={{ minWidth: `${frames * PIXELS_PER_FRAME}px` }}>
          {METHODS.map(({ key, name, tone }) => {
            const words = line[key]?.words ?? [];
            const marked = differing(
              words.map((word) => word.text),
              referenceOf(line),
            );
            return (
              <ol key={key} aria-label={name} data-tone={tone}>
                {words.map(
                  ({ text, start, end, confidence }, i) =>
                    start < frames && (
                      <li
                        style={{
                          left: share(start),
                          width: share(Math.min(end, frames) - start),
                          '--confidence': confidence,
                        }}
                        title={`${text}: frames ${start} to ${end - 1}`}
                      >
                        {marked[i] ? (
                          <mark>{shorten(text, end - start + 1)}</mark>
                        ) : (
                          <span>{shorten(text, end - start + 1)}</span>
                        )}
                        <i />
                        <small>{Math.round(100 * confidence)}</small>
                      </li>
                    ),
                )}
              </ol>
            );
          })}
          <div class="axis">
            {Array.from({ length: Math.ceil((frames - 3) / tickEvery) }, (_, i) => (
              <small style={{ left: share(i * tickEvery) }}>{i === 0 ? 'frame 0' : i * tickEvery}</small>
            ))}
          </div>
        </div>
      </Scroller>
      <small>
        A bar spans its word’s frames. The number is the confidence in percent: that of the word’s least certain
        character.
        {frames < line.frames && ` The first ${frames} of ${line.frames} frames are drawn.`}
      </small>
    </>
  );
}
