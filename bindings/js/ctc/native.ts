// What bindings/embind/ctc.cpp exports.
import type { Handle } from '../runtime/owner.js';

export interface NativeJob extends Handle {
  validate(count: number, firstRow: number): void;
  push(count: number, firstRow: number): void;
  finish(): number;
  progress(): number;
  addSample(): void;
  tune(): number;
}

export interface NativeDecoder extends Handle {
  useModel(model: Handle, byLabel: boolean): void;
  useLexicon(): void;
  useHotwords(slot: number): void;
  startGreedy(input: number): NativeJob;
  startSearch(input: number, hotwordSlot: number): NativeJob;
  startAlignment(input: number, frames: number): NativeJob;
  startTuning(input: number, hotwordSlot: number): NativeJob;
}

export interface Exports {
  CtcDecoder: { create(): NativeDecoder };
}
