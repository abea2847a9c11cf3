// Sorts the bytes of the WebAssembly module into streams, which together gzip an eighth smaller: runs of instructions
// repeat far more often without their operands. bindings/js/runtime/wasm.ts puts them back together.
//
// Both sides take any byte that is not an operand for an opcode. That is sometimes wrong, which costs only compression.

const [OPCODES, LOCALS, CALLS, CONSTANTS, OFFSETS] = [1, 2, 3, 4, 5];
const CODE_SECTION = 10;
const HEADER_SIZE = 8;

/** The stream of each operand of an instruction. An operand is a LEB128 number, which ends at a byte below 128. */
function operandsOf(opcode) {
  if (opcode === 0x10) return [CALLS];
  if (opcode >= 0x20 && opcode <= 0x22) return [LOCALS];
  // A load or store. Its alignment all but follows from its opcode.
  if (opcode >= 0x28 && opcode <= 0x3e) return [OPCODES, OFFSETS];
  return opcode === 0x41 || opcode === 0x42 ? [CONSTANTS] : [];
}

function endOfCode(bytes) {
  for (let at = HEADER_SIZE; at < bytes.length; ) {
    const section = bytes[at++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      size += (bytes[at] & 127) << shift;
      more = bytes[at++] >= 128;
    }
    at += size;
    if (section === CODE_SECTION) return at;
  }
  throw new Error('The WebAssembly module has no code');
}

export function splitIntoStreams(bytes) {
  // Each opcode's operand streams as one number, four bits each, the first lowest.
  const operands = Array.from({ length: 256 }, (_, opcode) =>
    operandsOf(opcode).reduceRight((later, stream) => (later << 4) | stream, 0),
  );
  const codeEnd = endOfCode(bytes);
  const streams = Array.from({ length: OFFSETS + 1 }, () => []);
  let pending = 0;
  for (const [at, byte] of bytes.entries()) {
    streams[pending & 15 || OPCODES].push(byte);
    if (pending === 0) pending = at < codeEnd ? operands[byte] : 0;
    else if (byte < 128) pending >>= 4;
  }
  return { streams, operands, codeEnd };
}
