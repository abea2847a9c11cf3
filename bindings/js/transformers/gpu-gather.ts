// Reorders caches that live on the GPU, without reading them back. A tensor does not lead to its
// GPUDevice, so the copying is left to ONNX Runtime, as a model made of Gather nodes.
import { construct, type Model, type Session, type Tensor, unsupported } from './library.js';
import { rowsOfBeams } from './rows.js';

const ONNX_TYPES: Record<string, number> = { float32: 1, int32: 6, float16: 10 };

const varint = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)]);
const integer = (field: number, value: number) => [field << 3, ...varint(value)];
const message = (field: number, ...parts: number[][]) => {
  const bytes = parts.flat();
  return [(field << 3) | 2, ...varint(bytes.length), ...bytes];
};
const text = (field: number, value: string) => message(field, [...new TextEncoder().encode(value)]);

/** The ONNX model `out<i> = in<i>[rows]`, for `count` tensors. The field numbers are those of onnx.proto. */
function gatherModel(type: string, count: number): Uint8Array {
  const [node, graphName, input, output] = [1, 2, 11, 12];
  const value = (field: number, name: string, elementType: string) =>
    message(field, text(1, name), message(2, message(1, integer(1, ONNX_TYPES[elementType]))));
  const graph = [text(graphName, 'gather'), value(input, 'rows', 'int32')];
  for (let i = 0; i < count; i++) {
    graph.push(message(node, text(1, `in${i}`), text(1, 'rows'), text(2, `out${i}`), text(4, 'Gather')));
    graph.push(value(input, `in${i}`, type), value(output, `out${i}`, type));
  }
  const [irVersion, opset] = [integer(1, 8), message(8, integer(2, 13))];
  return Uint8Array.from([irVersion, opset, message(7, ...graph)].flat());
}

export class GpuGather {
  readonly #model: Model;
  readonly #sessions = new Map<string, Promise<Session>>();

  /** The model's own. It is kept among the model's sessions, so that `model.dispose()` releases it. */
  static of(model: Model): GpuGather {
    const sessions = model.sessions as Record<string, unknown>;
    sessions.beamkit_gather ??= new GpuGather(model);
    return sessions.beamkit_gather as GpuGather;
  }

  private constructor(model: Model) {
    this.#model = model;
  }

  /** New tensors with the rows of `parents`. All of `tensors` have one type and one first dimension. */
  gather(tensors: Tensor[], rowCount: number, parents: Int32Array): Promise<Tensor[]> {
    const [first] = tensors;
    if (!(first.type in ONNX_TYPES)) throw unsupported(`A ${first.type} cache cannot be reordered on the GPU`);
    const rows = rowsOfBeams(parents, first.dims[0] / rowCount);
    const feeds: Record<string, object> = Object.fromEntries(tensors.map((tensor, i) => [`in${i}`, tensor.ort_tensor]));
    feeds.rows = construct(first, 'int32', rows, [rows.length]).ort_tensor;
    return this.#inTurn(async () => {
      const outputs = await (await this.#session(first.type, tensors.length)).run(feeds);
      return tensors.map((tensor, i) => construct(tensor, outputs[`out${i}`]));
    });
  }

  async release(): Promise<void> {
    for (const session of this.#sessions.values()) await (await session).release();
    this.#sessions.clear();
  }

  #session(type: string, count: number): Promise<Session> {
    const key = `${count} ${type}`;
    const sessionClass = this.#model.sessions.model.constructor as unknown as {
      create(model: Uint8Array, options: object): Promise<Session>;
    };
    const options = { executionProviders: ['webgpu'], preferredOutputLocation: 'gpu-buffer' };
    const session = this.#sessions.get(key) ?? sessionClass.create(gatherModel(type, count), options);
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
