// Must compile. It is never run.
import { pipeline, Tensor } from '@huggingface/transformers';
import { generate, greedySearch, splitBatch } from 'beamkit';
import { enableBeamSearch } from 'beamkit/transformers';

const tensor = new Tensor('float32', new Float32Array(2), [1, 1, 2]);
greedySearch(tensor);
splitBatch(tensor);
await generate(async () => tensor);
await enableBeamSearch(await pipeline('summarization'))('A text', { num_beams: 4 });
