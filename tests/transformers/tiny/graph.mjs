// A small builder of ONNX graphs with seeded random weights.
import onnxProto from 'onnx-proto';

const { ModelProto, TensorProto, AttributeProto } = onnxProto.onnx;
export const { FLOAT, FLOAT16, INT8, INT64, BOOL } = TensorProto.DataType;

function valueInfo(name, elemType, shape) {
  const dim = shape.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

function attribute([name, value]) {
  const { INT, INTS } = AttributeProto.AttributeType;
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value };
}

export class Graph {
  #graph = { name: 'tiny', node: [], initializer: [], input: [], output: [] };
  #names = 0;
  #seed;
  #dtype;

  /** 'fp16' graphs take and give halves; 'q8' graphs store their weights as bytes. */
  constructor(seed, dtype) {
    this.#seed = seed;
    this.#dtype = dtype;
  }

  op(opType, input, attributes = {}, name = `value${this.#names++}`) {
    this.#graph.node.push({ opType, input, output: [name], attribute: Object.entries(attributes).map(attribute) });
    return name;
  }

  input(name, type, shape) {
    this.#graph.input.push(valueInfo(name, type, shape));
    return name;
  }

  floatInput(name, shape) {
    if (this.#dtype !== 'fp16') return this.input(name, FLOAT, shape);
    return this.op('Cast', [this.input(name, FLOAT16, shape)], { to: FLOAT });
  }

  output(name, value, shape) {
    const to = this.#dtype === 'fp16' ? FLOAT16 : FLOAT;
    this.#graph.output.push(valueInfo(this.op('Cast', [value], { to }, name), to, shape));
  }

  constant(dataType, data, dims) {
    const name = `constant${this.#names++}`;
    this.#graph.initializer.push({ name, dataType, dims, rawData: new Uint8Array(data.buffer) });
    return name;
  }

  integers(...values) {
    return this.constant(INT64, BigInt64Array.from(values, BigInt), [values.length]);
  }

  floats(values, dims = []) {
    return this.constant(FLOAT, Float32Array.from(values), dims);
  }

  /** Uniform in [-scale, scale]. */
  weights(dims, scale) {
    const values = Array.from({ length: dims.reduce((a, b) => a * b) }, () => {
      this.#seed = (this.#seed * 48271) % 2147483647;
      return this.#seed / 2 ** 30 - 1;
    });
    if (this.#dtype !== 'q8') return this.op('Mul', [this.floats(values, dims), this.floats([scale])]);
    const bytes = Int8Array.from(values, (value) => Math.round(value * 127));
    return this.op('DequantizeLinear', [this.constant(INT8, bytes, dims), this.floats([scale / 127])]);
  }

  reshape(value, ...shape) {
    return this.op('Reshape', [value, this.integers(...shape)]);
  }

  size(value, axis) {
    return this.op('Shape', [value], { start: axis, end: axis + 1 });
  }

  slice(value, axis, start, end) {
    return this.op('Slice', [value, start, end, this.integers(axis)]);
  }

  toBytes() {
    return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph: this.#graph }).finish();
  }
}
