// ONNX Runtime's tensors must be Scores. It is never run.
import { generate, greedySearch } from 'beamkit';
import { type InferenceSession, Tensor } from 'onnxruntime-common';

export const typed = () => greedySearch(new Tensor('float32', new Float32Array(2), [1, 2]));
export const halves = () => greedySearch(new Tensor('float16', new Uint16Array(2), [1, 2]));
export const stepped = (session: InferenceSession) => generate(async () => (await session.run({})).logits);
