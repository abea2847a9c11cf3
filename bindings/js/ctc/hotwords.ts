import type { CtcDecoder, CtcHotwords } from 'beamkit-glue';
import type { Native } from '../runtime/module.js';
import { Compiled } from '../runtime/owner.js';
import { Message } from '../runtime/transfer.js';
import { type HotwordList, sameItems } from '../text/hotwords.js';
import { defaultHotwordWeight } from './defaults.js';
import type { Labels } from './labels.js';

interface Choice {
  hotwords?: HotwordList;
  hotwordWeight?: number;
}

const sameLists = (a: HotwordList, b: HotwordList): boolean =>
  a === b || (sameItems(a.texts, b.texts) && sameItems(a.weights, b.weights));

/** @internal Keeps two lists compiled: a decoder's own, and the one that a call last gave. */
export class HotwordCompiler {
  readonly #labels: Labels;
  readonly #own: Choice;
  readonly #kept: { list: HotwordList; weight: number | undefined; compiled: Compiled<CtcHotwords> }[] = [];

  constructor(labels: Labels, own: Choice) {
    this.#labels = labels;
    this.#own = own;
  }

  compiled(decoder: Native<CtcDecoder>, call: Choice): CtcHotwords | null {
    const list = call.hotwords ?? this.#own.hotwords;
    if (!list) return null;
    const weight = call.hotwordWeight ?? this.#own.hotwordWeight;
    const place = list === this.#own.hotwords && weight === this.#own.hotwordWeight ? 0 : 1;
    const kept = this.#kept[place];
    if (kept && kept.weight === weight && sameLists(kept.list, list)) return kept.compiled.handle;

    const texts = list.texts.map(this.#labels.compose);
    const weights = list.weights.map((own, at) =>
      Number.isNaN(own) ? (weight ?? defaultHotwordWeight(list.texts[at], texts.length)) : own,
    );
    const message = new Message();
    const compiled = new Compiled(decoder.compileHotwords(message.texts(texts), message.numbers(weights)));
    kept?.compiled.dispose();
    this.#kept[place] = { list, weight, compiled };
    return compiled.handle;
  }

  dispose(): void {
    for (const kept of this.#kept) kept?.compiled.dispose();
  }
}
