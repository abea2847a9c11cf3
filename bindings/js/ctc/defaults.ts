// The defaults of CTC decoding. docs/accuracy.md shows how they were settled.
import type { CtcOptions, LmWeights } from './types.js';

export const BEAM_WIDTH = 32;
export const STREAM_COMMIT_DELAY = 100;

/** For the acoustics alone, which only sum the alignments of likely labels. */
export const NARROW_PRUNING = { beamThreshold: 4, tokenThreshold: 3 };
/** With hotwords, a lexicon, a grammar or several results. */
export const WIDE_PRUNING = { beamThreshold: 10, tokenThreshold: 7 };

/** What suits one kind of recogniser. The pruning is for a search with a language model or bonuses. */
export interface Defaults {
  weights: LmWeights;
  pruning: typeof WIDE_PRUNING;
}

const NO_WEIGHTS = { lmWeight: 0, wordBonus: 0, characterBonus: 0, unknownWordPenalty: 0 };
/** OCR drops letters and spaces, and reads codes that no model knows. */
const OCR: Defaults = {
  weights: { lmWeight: 0.12, wordBonus: 3, characterBonus: 2, unknownWordPenalty: 0 },
  pruning: { beamThreshold: 6, tokenThreshold: 6 },
};
/** Speech models misspell and split words. */
const SPEECH: Defaults = {
  weights: { lmWeight: 0.35, wordBonus: -3, characterBonus: 1.25, unknownWordPenalty: 0 },
  pruning: { beamThreshold: 8, tokenThreshold: 7 },
};
/** A thin sample of prose lacks so many words that, at full weight, it would turn right ones into ones that it has. */
const THIN_SPEECH_WEIGHTS = { lmWeight: 0.1, wordBonus: -2, characterBonus: 0.3, unknownWordPenalty: 0 };
/** A smaller vocabulary is no sample, but the task's own list of commands or the like. */
const isThin = (vocabularySize: number): boolean => vocabularySize >= 200 && vocabularySize < 8000;

type Conventions = Partial<Pick<CtcOptions, 'blank' | 'wordDelimiter' | 'lmUnit'>>;

/** Labels are OCR's if they are characters, with digits or both cases among them. Only speech uses '|' for a space. */
function areForOcr(labels: readonly string[], { blank, wordDelimiter }: Conventions): boolean {
  const characters = labels.filter((label, column) => column !== blank && /^.$/su.test(label));
  if (wordDelimiter === '|' || characters.length < labels.length / 2) return false;
  // Alphabets of capitals keep ß.
  const has = (kind: RegExp): boolean => characters.some((label) => label !== 'ß' && kind.test(label));
  return has(/\p{Nd}/u) || (has(/\p{Lu}/u) && has(/\p{Ll}/u));
}

/** `vocabularySize` is the language model's, or 0. */
export function defaultsFor(labels: readonly string[], conventions: Conventions, vocabularySize: number): Defaults {
  const kind = areForOcr(labels, conventions) ? OCR : SPEECH;
  if (vocabularySize === 0) return { ...kind, weights: NO_WEIGHTS };
  if (kind === OCR) return kind;
  // A model of labels knows no words, so nothing would stop a negative bonus from gluing them.
  if (conventions.lmUnit === 'label') return { ...kind, weights: { ...kind.weights, wordBonus: 0 } };
  return isThin(vocabularySize) ? { ...kind, weights: THIN_SPEECH_WEIGHTS } : kind;
}

/**
 * A long word is seldom heard by chance, so it can earn much. A short one, a number, or one among many could be
 * anywhere.
 */
export function defaultHotwordWeight(text: string, listSize: number): number {
  const count = (kind: RegExp): number => text.match(kind)?.length ?? 0;
  const letters = count(/\p{L}/gu) + count(/\p{Ideographic}|\p{sc=Hang}/gu);
  return Math.max(1, Math.min(1.5 * letters - 4, 15) - 0.5 * Math.log(listSize));
}
