// Groups timed words into subtitles, and writes them as WebVTT.

const LONGEST_LINE = 42; // characters
const LONGEST_CUE = 6; // seconds
const LONGEST_WORD = 2.5;
const LONGEST_PAUSE = 0.8;
// A subtitle stays this long after its last word, unless the next one comes first.
const LINGER = 0.4;

const textOf = (words) => words.map((word) => word.written).join(' ');

/** One line, or two of about the same length. */
function linesOf(words) {
  let lines = [textOf(words)];
  if (lines[0].length <= LONGEST_LINE) return lines;
  const longest = (texts) => Math.max(...texts.map((text) => text.length));
  for (let cut = 1; cut < words.length; cut++) {
    const halves = [textOf(words.slice(0, cut)), textOf(words.slice(cut))];
    if (longest(halves) < longest(lines)) lines = halves;
  }
  return lines;
}

const endsSentence = ({ written }) => /[.?!…]\p{P}*$/u.test(written) && !/^(\p{Lu}|Mrs?|Ms|Dr|St)\.$/u.test(written);

/** A number takes all the time between its neighbours, which may hold a long pause. It belongs with its own sentence. */
function shortened(word, at, words) {
  if (word.end - word.start <= LONGEST_WORD) return word;
  const startsSentence = at === 0 || endsSentence(words[at - 1]);
  return startsSentence ? { ...word, start: word.end - LONGEST_WORD } : { ...word, end: word.start + LONGEST_WORD };
}

function goesOn(cue, word) {
  const last = cue.at(-1);
  // A dash or a closing quotation mark stays with the word before it.
  if (/^\p{P}+$/u.test(word.written)) return true;
  return (
    !endsSentence(last) &&
    word.start - last.end <= LONGEST_PAUSE &&
    word.end - cue[0].start <= LONGEST_CUE &&
    linesOf([...cue, word]).every((line) => line.length <= LONGEST_LINE)
  );
}

const timestamp = (seconds) => {
  const milliseconds = Math.round(seconds * 1000);
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, '0');
  return hours + new Date(milliseconds).toISOString().slice(13, 23);
};

/** A player would read < as the start of a tag, & as that of an entity, and --> as a new cue's times. */
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** `words` have `written`, and `start` and `end` in seconds. */
export function toWebVtt(words) {
  const cues = [];
  for (const word of words.map(shortened)) {
    if (cues.length > 0 && goesOn(cues.at(-1), word)) cues.at(-1).push(word);
    else cues.push([word]);
  }
  const blocks = cues.map((cue, at) => {
    const { start } = cue[0];
    // A cue must end after it starts, even one whose words were never said.
    const end = Math.max(start + 0.001, Math.min(cue.at(-1).end + LINGER, cues[at + 1]?.[0].start ?? Infinity));
    return `${timestamp(start)} --> ${timestamp(end)}\n${escaped(linesOf(cue).join('\n'))}\n`;
  });
  return ['WEBVTT\n', ...blocks].join('\n');
}
