// Reads what bindings/embind/ctc_transcript.hpp writes.
import { Reply } from '../runtime/transfer.js';
import type { Span, Transcript } from './types.js';

export function readText(reply: Reply): string {
  let text = '';
  for (let left = reply.integer(); left > 0; left--) text += String.fromCodePoint(reply.integer());
  return text;
}

const readSpan = (text: string, reply: Reply): Span => ({
  text,
  start: reply.integer(),
  end: reply.integer(),
  confidence: reply.number(),
});

export const readWord = (reply: Reply): Span => readSpan(readText(reply), reply);

export function readTranscripts(address: number, labels: readonly string[]): Transcript[] {
  return new Reply(address).list((reply) => {
    const words = reply.list(readWord);
    const tokens: number[] = [];
    const tokenSpans: Span[] = [];
    for (let left = reply.integer(); left > 0; left--) {
      const token = reply.integer();
      tokens.push(token);
      tokenSpans.push(readSpan(labels[token], reply));
    }
    const text = words.map((word) => word.text).join(' ');
    return {
      text,
      tokens,
      tokenSpans,
      words,
      score: reply.number(),
      logProb: reply.number(),
      lmLogProb: reply.number(),
    };
  });
}
