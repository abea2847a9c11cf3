// One beam search step as an ONNX graph: LogSoftmax, Add and TopK.
import onnxProto from 'onnx-proto';

const { ModelProto, TensorProto } = onnxProto.onnx;
const { FLOAT, INT64 } = TensorProto.DataType;

function stepModel(k) {
  const typed = (name, elemType) => ({ name, type: { tensorType: { elemType } } });
  const constant = (name, value) => ({ name, dataType: INT64, dims: [1], int64Data: [value] });
  const graph = {
    name: 'step',
    input: [typed('logits', FLOAT), typed('sums', FLOAT)],
    initializer: [constant('flat', -1), constant('k', k)],
    node: [
      { opType: 'LogSoftmax', input: ['logits'], output: ['logProbs'] },
      { opType: 'Add', input: ['logProbs', 'sums'], output: ['totals'] },
      { opType: 'Reshape', input: ['totals', 'flat'], output: ['candidates'] },
      { opType: 'TopK', input: ['candidates', 'k'], output: ['best', 'indices'] },
    ],
    output: [typed('best', FLOAT), typed('indices', INT64)],
  };
  return ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
}

/** An async function that searches `stepCount` steps of `scorer` on one thread, and returns the best sum. */
export async function onnxSearch(ort, scorer, { beamWidth, vocabSize, stepCount }) {
  const session = await ort.InferenceSession.create(stepModel(beamWidth), { intraOpNumThreads: 1 });
  return async () => {
    let sums = new Float32Array(1);
    for (let step = 0; step < stepCount; step++) {
      const count = sums.length;
      const logits = new ort.Tensor(scorer({ step, count }), [count, vocabSize]);
      sums = (await session.run({ logits, sums: new ort.Tensor(sums, [count, 1]) })).best.data;
    }
    return sums[0];
  };
}
