// Unicode can write one letter in several ways, and a model's labels know only one of them.

/** A letter with the marks or Hangul jamo that follow it, or any other character beyond ASCII. */
const LETTER = /\P{M}?[\p{M}\u1160-\u11ff]+|\P{ASCII}/gu;

/** @internal Returns a function that rewrites each letter of a text in the form that the labels have. */
export function composerFor(labels: readonly string[]): (text: string) => string {
  let characters: Set<string> | undefined;
  /** Labels that NFC takes apart or replaces, such as Bengali ড়, by what it makes of them. */
  const unstable: [string, string][] = [];
  const forms = new Map<string, string>();

  function formOf(letter: string): string {
    if (!characters) {
      characters = new Set(labels.join(''));
      for (const own of characters) if (own.normalize() !== own) unstable.push([own.normalize(), own]);
    }
    const isLabel = (character: string) =>
      [character, character.toLowerCase(), character.toUpperCase()].some((form) => characters?.has(form));
    const composed = letter.normalize();
    const restored = unstable.reduce((text, [normal, own]) => text.replaceAll(normal, own), composed);
    const apart = [...letter.normalize('NFD')];
    // Some labels hold one accent and leave another apart, as Vietnamese ê and a tone mark, or Yoruba ẹ and one.
    const partly = apart.map(
      (_, i) => (apart[0] + (i ? apart[i] : '')).normalize() + apart.filter((_, at) => at && at !== i).join(''),
    );
    return [letter, composed, restored, ...partly].find((form) => [...form].every(isLabel)) ?? composed;
  }

  return (text) =>
    text.replace(LETTER, (letter) => {
      // Keeps the memory of a long-lived decoder bounded.
      if (forms.size > 20_000) forms.clear();
      if (!forms.has(letter)) forms.set(letter, formOf(letter));
      return forms.get(letter) as string;
    });
}
