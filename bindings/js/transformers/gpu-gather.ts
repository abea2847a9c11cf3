// Reorders and shortens caches that live on the GPU, without reading them back. A tensor does not lead to its
// GPUDevice, so the copying is left to ONNX Runtime, as a model made of Gather nodes.
import {
  construct,
  decoderSession,
  type Model,
  type Session,
  type Tensor,
  type Tensors,
  unsupported,
} from './library.js';

/** Of a [rows, ..., positions, width] tensor. */
type Axis = 'rows' | 'positions';

const ONNX_TYPES: Record<string, number> = { float32: 1, int32: 6, float16: 10 };

const varint = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)]);
const integer = (field: number, value: number) => [...varint(field << 3), ...varint(value)];
const message = (field: number, ...parts: number[][]) => {
  const bytes = parts.flat();
  return [(field << 3) | 2, ...varint(bytes.length), ...bytes];
};
const text = (field: number, value: string) => message(field, [...new TextEncoder().encode(value)]);

/** The ONNX model `out<i> = gather(in<i>, indices, axis)`, for `count` tensors. The field numbers are those of onnx.proto. */
function gatherModel(type: string, count: number, axis: number): Uint8Array {
  const [node, graphName, input, output] = [1, 2, 11, 12];
  const value = (field: number, name: string, elementType: string) =>
    message(field, text(1, name), message(2, message(1, integer(1, ONNX_TYPES[elementType]))));
  const integerType = integer(20, 2);
  const attribute = message(5, text(1, 'axis'), integer(3, axis), integerType);
  const graph = [text(graphName, 'gather'), value(input, 'indices', 'int32')];
  for (let i = 0; i < count; i++) {
    graph.push(message(node, text(1, `in${i}`), text(1, 'indices'), text(2, `out${i}`), text(4, 'Gather'), attribute));
    graph.push(value(input, `in${i}`, type), value(output, `out${i}`, type));
  }
  const [irVersion, opset] = [integer(1, 8), message(8, integer(2, 13))];
  return Uint8Array.from([irVersion, opset, message(7, ...graph)].flat());
}

export class GpuGather {
  readonly #model: Model;
  readonly #sessions = new Map<string, Promise<Session>>();

  /** New tensors with the entries of one axis that `indicesFor` lists, which may depend on the first dimension. */
  static async gather(
    model: Model,
    tensors: Tensors,
    axis: Axis,
    indicesFor: (tensor: Tensor) => Int32Array,
  ): Promise<Tensors> {
    const groups = new Map<string, string[]>();
    for (const [name, { type, dims }] of Object.entries(tensors)) {
      const kind = `${type} ${dims[0]} ${dims.length}`;
      groups.set(kind, [...(groups.get(kind) ?? []), name]);
    }
    const result: Tensors = {};
    for (const names of groups.values()) {
      const group = names.map((name) => tensors[name]);
      const gathered = await GpuGather.#of(model).#gather(group, axis, indicesFor(group[0]));
      for (const [i, name] of names.entries()) result[name] = gathered[i];
    }
    return result;
  }

  /** The model's own. It is kept among the model's sessions, so that `model.dispose()` releases it. */
  static #of(model: Model): GpuGather {
    const sessions = model.sessions as Record<string, unknown>;
    sessions.beamkit_gather ??= new GpuGather(model);
    return sessions.beamkit_gather as GpuGather;
  }

  private constructor(model: Model) {
    this.#model = model;
  }

  #gather(tensors: Tensor[], axis: Axis, indices: Int32Array): Promise<Tensor[]> {
    const [first] = tensors;
    if (!(first.type in ONNX_TYPES)) throw unsupported(`A ${first.type} cache cannot be reordered on the GPU`);
    const feeds: Record<string, object> = Object.fromEntries(tensors.map((tensor, i) => [`in${i}`, tensor.ort_tensor]));
    feeds.indices = construct(first, 'int32', indices, [indices.length]).ort_tensor;
    return this.#inTurn(async () => {
      const session = await this.#session(first.type, tensors.length, axis === 'rows' ? 0 : first.dims.length - 2);
      const outputs = await session.run(feeds);
      return tensors.map((tensor, i) => construct(tensor, outputs[`out${i}`]));
    });
  }

  async release(): Promise<void> {
    for (const session of this.#sessions.values()) await (await session).release();
    this.#sessions.clear();
  }

  #session(type: string, count: number, axis: number): Promise<Session> {
    const key = `${count} ${type} ${axis}`;
    const sessionClass = decoderSession(this.#model).constructor as unknown as {
      create(model: Uint8Array, options: object): Promise<Session>;
    };
    const options = { executionProviders: ['webgpu'], preferredOutputLocation: 'gpu-buffer' };
    const session = this.#sessions.get(key) ?? sessionClass.create(gatherModel(type, count, axis), options);
    this.#sessions.set(key, session);
    return session;
  }

  // In a browser only one session may run at a time. Transformers.js queues its runs, so the work joins
  // that queue in the guise of a session. A rejection would block the queue for good.
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const run = async () => {
        await work().then(resolve, reject);
        return {};
      };
      this.#model._encode_input.call({ sessions: { work: { inputNames: [], run } } }, 'work', {}, '').catch(reject);
    });
  }
}
