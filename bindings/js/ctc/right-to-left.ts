// An OCR model's frames cross the image from left to right. Searching them backwards puts Arabic and Hebrew words in
// reading order, where the language model knows them, but turns round the numbers and Latin words among them, which
// run from left to right. This file turns those back. It follows Unicode's bidirectional algorithm for one line
// without control characters.

import type { Span, Transcript } from './types.js';

const ARABIC = /[\u0600-\u08ff\ufb50-\ufdff\ufe70-\ufefc]/;
const HEBREW = /[\u0590-\u05ff\ufb1d-\ufb4f]/;
const BRACKETS = '()[]{}<>«»‹›';

/** R and L: letters of each direction. 1: a digit. The others stand for the marks that act alike in a number. */
const CLASSES: [string, RegExp][] = [
  ['1', /\p{Nd}/u],
  [',', /^[,.:/،٫٬]$/],
  ['%', /^[#%‰٪°\p{Sc}]$/u],
  ['-', /^[-+−]$/],
  ['(', /^[([{]$/],
  [')', /^[)\]}]$/],
  ['R', ARABIC],
  ['R', HEBREW],
  ['L', /[\p{L}\p{M}]/u],
];

/** A Latin run goes on to its last letter or digit, and takes the bracket that closes one of its own. */
const LATIN = /L(?:[^R]*[L1](?:(?<=1)%+)?)?(?:(?<=L[^R]*\([^R)]*)[^R)]*\))?/.source;
const RUNS_IN_HEBREW = new RegExp(`${LATIN}|%*1+(?:[,-]1+)*%*`, 'g');
/** Among Arabic letters, a hyphen or a percent sign is no part of a number. */
const RUNS_IN_ARABIC = new RegExp(`${LATIN}|1+(?:,1+)*`, 'g');

const classOf = (text: string): string => CLASSES.find(([, pattern]) => pattern.test(text))?.[0] ?? ' ';

function mirrored(text: string): string {
  const at = text.length === 1 ? BRACKETS.indexOf(text) : -1;
  return at < 0 ? text : BRACKETS[at ^ 1];
}

interface Unit {
  text: string;
  /** What decides its direction, if not its text. */
  written?: string;
}

/** Reverses each left-to-right run, and mirrors the brackets outside them. `isBackwards`: the runs arrive reversed. */
function turnRuns<Item extends Unit>(units: Item[], isBackwards: boolean): Item[] {
  const classes = units.map((unit) => classOf(unit.written ?? unit.text));
  if (!classes.includes('R')) return units.toReversed();
  const turned = units.map((unit) => ({ ...unit, text: mirrored(unit.text) }));
  const isArabic = units.some((unit, at) => classes[at] === 'R' && ARABIC.test(unit.written ?? unit.text));
  if (isBackwards) classes.reverse();
  for (const { 0: run, index } of classes.join('').matchAll(isArabic ? RUNS_IN_ARABIC : RUNS_IN_HEBREW)) {
    const start = isBackwards ? units.length - index - run.length : index;
    for (let i = 0; i < run.length; i++) turned[start + i] = units[start + run.length - 1 - i];
  }
  return turned;
}

/** @internal A text as the backward search meets it. */
export function toSearchOrder(text: string): string {
  const units = turnRuns(
    Array.from(text, (character) => ({ text: character })),
    false,
  );
  return units.map((unit) => unit.text).join('');
}

/** A token, the space between two words, or a whole word that has no tokens. */
interface Part extends Unit {
  word?: Span;
  span?: Span;
  token?: number;
}

function partsOf({ words, tokens, tokenSpans }: Transcript): Part[] {
  const parts: Part[] = [];
  let next = 0;
  const take = (): Part => ({ ...tokenSpans[next], span: tokenSpans[next], token: tokens[next++] });
  for (const word of words) {
    if (parts.length > 0) parts.push({ text: ' ' });
    if (word.text === '') parts.push({ ...word, word });
    for (let at = 0; at < word.text.length && next < tokens.length; ) {
      const part = take();
      // A label may start with the space before its word, or be the delimiter.
      const text = [part.text, part.text.trimStart()].find((own) => own !== '' && word.text.startsWith(own, at));
      parts.push(text === undefined ? { ...part, text: ' ' } : { ...part, text, word });
      at += text?.length ?? 0;
    }
  }
  while (next < tokens.length) parts.push({ ...take(), text: ' ' });
  return parts;
}

const isMark = (part: Part | undefined): boolean =>
  /^\p{M}/u.test(part?.text ?? '') && classOf(part?.text ?? '') === 'R';

/** Some models give a vowel mark to the right of its letter, so it arrives first. A word that starts with one shows it. */
function withMarksAfterLetters(parts: Part[]): Part[] {
  if (!parts.some((part, at) => isMark(part) && !parts[at - 1]?.word)) return parts;
  const marks: Part[] = [];
  const ordered = parts.flatMap((part) => {
    if (!isMark(part)) return part.word ? [part, ...marks.splice(0)] : [...marks.splice(0), part];
    marks.unshift(part);
    return [];
  });
  return [...ordered, ...marks];
}

/** @internal A result of the backward search over `frames`, in reading order and with the input's frame numbers. */
export function toReadingOrder(transcript: Transcript, frames: number): Transcript {
  const forwards = (span: Span): Span => ({ ...span, start: frames - span.end, end: frames - span.start });
  const result: Transcript = { ...transcript, words: [], tokens: [], tokenSpans: [] };
  let open: Span | undefined;
  for (const { text, word, span, token } of turnRuns(withMarksAfterLetters(partsOf(transcript)), true)) {
    if (span) {
      result.tokens.push(token as number);
      result.tokenSpans.push(forwards(span));
    }
    if (!word) {
      open = undefined;
      continue;
    }
    const { start, end } = forwards(span ?? word);
    if (!open) {
      open = { text: '', start, end, confidence: 1 };
      result.words.push(open);
    }
    open.text += text;
    open.start = Math.min(open.start, start);
    open.end = Math.max(open.end, end);
    open.confidence = Math.min(open.confidence, word.confidence);
  }
  result.text = result.words.map((word) => word.text).join(' ');
  return result;
}
