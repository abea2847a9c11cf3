import { diffArrays } from 'diff';

/** For each word, whether it is not in the same place in `reference`. */
export function differing(words: string[], reference: string[]): boolean[] {
  return diffArrays(reference, words).flatMap(({ value, added, removed }) => (removed ? [] : value.map(() => added)));
}

export const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

export function Differences({ words, reference }: { words: string[]; reference: string[] }) {
  const marked = differing(words, reference);
  if (words.length === 0) return <span class="muted">(nothing)</span>;
  return <>{words.flatMap((word, i) => [i > 0 && ' ', marked[i] ? <mark>{word}</mark> : word])}</>;
}
