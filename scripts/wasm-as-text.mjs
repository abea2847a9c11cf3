// Spells the WebAssembly module as a string, for bindings/js/runtime/wasm.ts to read.
// Base64 spells a repeated run in three ways, so it gzips 30% larger than the bytes. Here a byte always has the same
// spelling, one character if it is common and two if not, which gzips 1% larger.
import { splitIntoStreams } from './wasm-streams.mjs';

const PRINTABLE = Array.from({ length: 94 }, (_, index) => 33 + index);
// Nothing that a string, a template or an inline script would need to escape.
const ALPHABET = PRINTABLE.filter((code) => !`"'\`\\$<`.includes(String.fromCharCode(code)));
const PREFIXES = ALPHABET.slice(-2);
const SPELLINGS = [
  ...ALPHABET.slice(0, -PREFIXES.length).map((code) => [code]),
  ...PREFIXES.flatMap((prefix) => ALPHABET.map((code) => [prefix, code])),
];

export function wasmAsText(bytes) {
  const counts = new Array(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const spellings = [];
  for (const [rank, byte] of commonestFirst.entries()) spellings[byte] = String.fromCharCode(...SPELLINGS[rank]);
  const { streams, operands, codeEnd } = splitIntoStreams(bytes);
  return {
    firstPrefix: PREFIXES[0],
    spellings: spellings.join(' '),
    size: bytes.length,
    texts: streams.map((stream) => stream.map((byte) => spellings[byte]).join('')),
    operands,
    codeEnd,
  };
}
