// The defaults of CTC decoding. docs/accuracy.md shows how they were settled.
import type { LabelOptions } from './label-conventions.js';
import type { LmWeights } from './types.js';

export const BEAM_WIDTH = 32;
export const STREAM_COMMIT_DELAY = 100;

/** For the acoustics alone, which only sum the alignments of likely labels. */
export const NARROW_PRUNING = { beamThreshold: 4, tokenThreshold: 3 };
/** With a language model or bonuses. */
export const MODEL_PRUNING = { beamThreshold: 6, tokenThreshold: 7 };
/** With hotwords, a lexicon, a grammar or several results. */
export const WIDE_PRUNING = { beamThreshold: 10, tokenThreshold: 7 };

const NO_WEIGHTS = { lmWeight: 0, wordBonus: 0, characterBonus: 0, unknownWordPenalty: 0 };
/** OCR drops letters and spaces, and reads codes that no model knows. */
const OCR_WEIGHTS = { lmWeight: 0.15, wordBonus: 2.5, characterBonus: 2, unknownWordPenalty: 0 };
/** Speech models misspell and split words. */
const SPEECH_WEIGHTS = { lmWeight: 0.3, wordBonus: -2, characterBonus: 0.75, unknownWordPenalty: 0 };

type Conventions = Partial<Pick<LabelOptions, 'blank' | 'wordDelimiter'>>;

/** Labels are OCR's if they are characters, with digits or both cases among them. Only speech uses '|' for a space. */
function areForOcr(labels: readonly string[], { blank, wordDelimiter }: Conventions): boolean {
  const characters = labels.filter((label, column) => column !== blank && /^.$/su.test(label));
  if (wordDelimiter === '|' || characters.length < labels.length / 2) return false;
  // Alphabets of capitals keep ß.
  const has = (kind: RegExp): boolean => characters.some((label) => label !== 'ß' && kind.test(label));
  return has(/\p{Nd}/u) || (has(/\p{Lu}/u) && has(/\p{Ll}/u));
}

export function defaultWeights(labels: readonly string[], conventions: Conventions, hasModel: boolean): LmWeights {
  if (!hasModel) return NO_WEIGHTS;
  return areForOcr(labels, conventions) ? OCR_WEIGHTS : SPEECH_WEIGHTS;
}

/**
 * A long word is seldom heard by chance, so it can earn much. A short one, a number, or one among many could be
 * anywhere.
 */
export function defaultHotwordWeight(text: string, listSize: number): number {
  const count = (kind: RegExp): number => text.match(kind)?.length ?? 0;
  const letters = count(/\p{L}/gu) + count(/\p{Ideographic}|\p{sc=Hang}/gu);
  return Math.max(1, Math.min(letters * 0.8, 8) - 0.5 * Math.log(listSize));
}
