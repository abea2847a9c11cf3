// Sets of code points. The JavaScript engine lists Unicode's classes, so that the package needs no tables of its own.

/** The code points at which membership changes, in rising order: [97, 99] holds a and b. */
export type CharSet = readonly number[];

const END = 0x110000;
const SURROGATES = [0xd800, 0xe000];
export const ALL_CHARS: CharSet = [0, END];

export function union(sets: readonly CharSet[]): CharSet {
  const ranges: [number, number][] = [];
  for (const set of sets) for (let at = 0; at < set.length; at += 2) ranges.push([set[at], set[at + 1]]);
  const edges: number[] = [];
  for (const [first, end] of ranges.sort((a, b) => a[0] - b[0])) {
    const last = edges.length - 1;
    if (first <= edges[last]) edges[last] = Math.max(edges[last], end);
    else if (first < end) edges.push(first, end);
  }
  return edges;
}

export const complement = (set: CharSet): CharSet => union([[0, ...set, END]]);

/** Every code point from `first` up to `end`. */
function charsBetween(first: number, end: number): string {
  const pieces: string[] = [];
  for (let at = first; at < end; at += 4096) {
    const points: number[] = [];
    for (let point = at; point < Math.min(at + 4096, end); point++) points.push(point);
    pieces.push(String.fromCodePoint(...points));
  }
  return pieces.join('');
}

function list(source: string, end: number): CharSet {
  const edges: number[] = [];
  for (const text of [charsBetween(0, SURROGATES[0]), charsBetween(SURROGATES[1], end)]) {
    for (const [run] of text.matchAll(new RegExp(`${source}{1,4096}`, 'gu'))) {
      edges.push(run.codePointAt(0) as number, ([...run.slice(-2)].pop()?.codePointAt(0) as number) + 1);
    }
  }
  return union([edges]);
}

// Unicode has a few thousand property escapes at most, so this needs no bound.
const properties = new Map<string, CharSet>();

/** The members of an escape such as \p{L}. */
export function propertySet(source: string): CharSet {
  if (!properties.has(source)) properties.set(source, list(source, END));
  return properties.get(source) as CharSet;
}

let cased: { others: CharSet; text: string } | undefined;

/** Corrects `set`, the members of the class `source`, for flags that ignore case. */
export function ignoringCase(set: CharSet, source: string, flags: string): CharSet {
  if (!cased) {
    // No script past the first two planes has cases.
    const edges = list('[\\p{Cased}\\p{Changes_When_Casemapped}]', 0x20000);
    const text = edges.map((edge, at) => (at % 2 ? '' : charsBetween(edge, edges[at + 1]))).join('');
    cased = { others: complement(edges), text };
  }
  // Without the u flag, the engine knows no cases outside the first plane.
  const unicode = flags.includes('u');
  const text = unicode ? cased.text : cased.text.replace(/[\ud800-\udfff]/g, '');
  const unaffected = unicode ? cased.others : union([cased.others, [0x10000, END]]);
  const matches = (text.match(new RegExp(source, `g${flags}`)) ?? []).map((char) => char.codePointAt(0) as number);
  return union([complement(union([complement(set), complement(unaffected)])), matches.flatMap((c) => [c, c + 1])]);
}
