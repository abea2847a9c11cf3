// What bindings/embind/ngram.cpp exports.
import { native } from '../runtime/module.js';
import type { Handle } from '../runtime/owner.js';

export interface NativeNgramModel extends Handle {
  order(): number;
  save(): number;
  score(count: number, fromSentenceStart: boolean): number;
}

export interface NativeArpaReader extends Handle {
  feed(): void;
  finish(): NativeNgramModel;
}

interface NativeBinaryReader extends Handle {
  arrays(): number;
  finish(): NativeNgramModel;
}

interface Exports {
  NgramModel: { estimate(order: number, ofCharacters: boolean): NativeNgramModel };
  ArpaReader: { create(): NativeArpaReader };
  BinaryReader: { create(fileSize: number): NativeBinaryReader };
}

export const nativeLm = (): Exports => native<Exports>();
