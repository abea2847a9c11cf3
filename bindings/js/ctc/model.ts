import type { CtcDecoder } from 'beamkit-glue';
import type { NgramModel } from '../lm/ngram-model.js';
import { type Native, native } from '../runtime/module.js';
import { Message, Reply } from '../runtime/transfer.js';
import { readText } from './transcript.js';

/** The form in which labels and a model meet. İ stays whole, since it is the capital of i. */
const decomposed = (character: string): string =>
  character === 'İ' ? character : character.normalize('NFD').replace('’', "'");

/** @internal 0 without a model. */
export const vocabularySizeOf = (model?: NgramModel): number => (model ? native().vocabularySizeOf(model.handle) : 0);

/** @internal Gives a decoder its model, and the parts of each character that Unicode can write in several ways. */
export function useModel(
  decoder: Native<CtcDecoder>,
  model: NgramModel,
  labels: readonly string[],
  byLabel: boolean,
): void {
  const characters = new Set(readText(new Reply(native().wideCharactersOf(model.handle))) + labels.join(''));
  const entries = [...characters].filter((one) => decomposed(one) !== one).map((one) => one + decomposed(one));
  decoder.useModel(model.handle, byLabel, new Message().texts(entries));
}
