// Finds what a list of labels shows of its conventions: the blank, the special tokens, the space and word pieces.

import { describe } from '../runtime/error.js';
import { integer, invalid } from '../runtime/options.js';
import { badLabels, checkLabels, type LabelList } from './label-list.js';

/**
 * How word pieces write "go home":
 * - 'sentencepiece': `▁go` `▁ho` `me`
 * - 'wordpiece': `go` `ho` `##me`
 * - 'bytelevel': `Ġgo` `Ġho` `me`, where each character stands for a byte, as in GPT-2
 * - 'wordend': `go</w>` `ho` `me</w>`
 * - 'subword-nmt': `go` `ho@@` `me`
 */
export type Pieces = 'sentencepiece' | 'wordpiece' | 'bytelevel' | 'wordend' | 'subword-nmt';

/** What a model's columns mean. */
export interface LabelOptions {
  labels: LabelList;
  /** The blank's column. Required: models differ, and a guess would decode garbage. */
  blank: number;
  /** The label between words; it prints as a space. Default ' ' or `<space>`, if that is a label. null: none. */
  wordDelimiter?: string | null;
  /** 'sentencepiece' and 'wordpiece' must be stated, and the others are recognised. null: take labels literally. */
  pieces?: Pieces | null;
  /** Labels that never print. They count as blanks. Default: special tokens such as `<s>`, `<unk>` and `[PAD]`. */
  silentLabels?: readonly string[];
  /** 'rtl' for OCR of Arabic, Hebrew and other lines that are read from their last frame to their first. Default 'ltr'. */
  direction?: 'ltr' | 'rtl';
}

/** The special tokens, by the other names that toolkits give them. */
const ROLES = {
  blank: /^(blank|blk|ctc[_-]?blank|eps|epsilon)$/,
  padding: /^pad$/,
  unknown: /^(unk|unknown)$/,
  start: /^(s|bos|sos|cls)$/,
  end: /^(\/s|eos|sep|sos\/eos)$/,
  mask: /^mask$/,
  space: /^space$/,
};
type Role = keyof typeof ROLES;

const MARKER = /^(<.+>|\[.+\])$/;

function roleOf(label: string): Role | undefined {
  if (label.length < 3 || !MARKER.test(label)) return undefined;
  const name = label.slice(1, -1).toLowerCase();
  return (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(name));
}

/** @internal */
export const isSpaceName = (label: string): boolean => roleOf(label) === 'space';

/** @internal Naming a special token silences it under its other names too, so `<unk>` covers `[UNK]`. */
export function silenceTest({
  silentLabels,
  pieces,
  wordDelimiter,
}: Partial<LabelOptions>): (label: string) => boolean {
  const names = new Set(silentLabels);
  const special = pieces === null ? [] : Object.keys(ROLES).filter((role) => role !== 'space');
  const roles = new Set(silentLabels?.flatMap((label) => roleOf(label) ?? []) ?? special);
  return (label) => names.has(label) || (label !== wordDelimiter && roles.has(roleOf(label) ?? ''));
}

/** The characters that stand for the 256 bytes. */
const BYTE_LEVEL = /^[!-~¡-¬®-Ń]*$/;

/** Maltese has the letter Ġ, so it takes a longer piece that starts with it, or a label for every byte. */
function isByteLevel(labels: string[]): boolean {
  const hasMarks =
    labels.some((label) => /^Ġ./.test(label)) || new Set(labels.filter((label) => label.length === 1)).size === 256;
  return hasMarks && labels.every((label) => BYTE_LEVEL.test(label) || MARKER.test(label));
}

/** @internal The kind of pieces that labels look like, and one that shows it. */
export function findPieces(labels: string[]): { pieces: Pieces; example?: string } | undefined {
  const marked = (pieces: Pieces, mark: RegExp) => {
    const example = labels.find((label) => mark.test(label));
    return example === undefined ? undefined : { pieces, example };
  };
  return (
    marked('sentencepiece', /^▁/) ??
    marked('wordend', /<\/w>$/) ??
    (isByteLevel(labels) ? { pieces: 'bytelevel' } : undefined) ??
    marked('wordpiece', /^##[^#]/) ??
    marked('subword-nmt', /[^@]@@$/)
  );
}

/** @internal Whether '|' has the look of wav2vec2's word delimiter. */
export const hasBarForSpace = (labels: string[]): boolean =>
  labels.includes('|') && !labels.some((label) => label === ' ' || isSpaceName(label));

/** The column whose name says that it is the blank, or -1. wav2vec2 uses its padding token. */
function namedBlank(labels: string[]): number {
  const columns = [
    labels.findIndex((label) => roleOf(label) === 'blank'),
    labels.findIndex((label) => roleOf(label) === 'padding'),
    labels.indexOf(''),
  ];
  return columns.find((column) => column >= 0) ?? -1;
}

/** @internal A wrong blank shifts or drops letters, and the number of columns need not show it. */
export function checkBlank(labels: string[], blank: number | undefined): number {
  if (blank === undefined || blank >= labels.length) {
    const advice = 'usually the first or the last; add a label for it if the list has none';
    throw invalid('blank', `the blank's column, from 0 to ${labels.length - 1} (${advice})`, blank);
  }
  const name = labels[blank];
  const isPlaceholder = /^[-_*εϵ∅]?$|blank/i.test(name) || MARKER.test(name);
  const isShared = labels.indexOf(name) !== labels.lastIndexOf(name);
  const likelier = isPlaceholder || isShared ? -1 : namedBlank(labels);
  if (likelier < 0) return blank;
  throw badLabels(
    `blank is ${blank}, which is the label ${describe(name)}, while column ${likelier} is ${describe(labels[likelier])}. ` +
      (labels[likelier] === ''
        ? "If the labels are a file's lines, drop the empty one after its last newline, and put '' in the blank's column"
        : `Set blank: ${likelier}`),
  );
}

/**
 * The options that a list of labels implies, to spread into a `CtcDecoder`'s. `blank` is needed only if no label is
 * named as one: `<blank>`, `<blk>`, `<pad>`, `[PAD]` or the empty string.
 */
export function labelOptions(labels: LabelList, blank?: number): LabelOptions & { labels: string[] } {
  const names = checkLabels(labels, 'labels');
  const column = blank === undefined ? namedBlank(names) : integer(0, Number.MAX_VALUE)(blank, 'blank');
  const options = { labels: names, blank: checkBlank(names, column < 0 ? undefined : column) };
  const printing = names.filter((label, at) => at !== column && label !== '▁');
  const pieces = findPieces(printing)?.pieces ?? (names.includes('▁') && !names.includes(' ') && 'sentencepiece');
  if (pieces) return { ...options, pieces };
  return hasBarForSpace(printing) ? { ...options, wordDelimiter: '|' } : options;
}
