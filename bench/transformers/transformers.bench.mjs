// What 4 beams cost over Transformers.js's own greedy search, with the same library, ONNX Runtime and model files.
import { duration, printTable, ratio } from '../measure.mjs';
import { compare, firstCalls, ownShare } from './compare.mjs';

const paragraph = firstCalls('t5-small', 25)
  .map(({ input }) => input.split(': ')[1])
  .join(' ');
const question = [{ role: 'user', content: 'Explain how a bicycle pump works.' }];

const WORKLOADS = {
  't5-small': { 'a sentence': firstCalls('t5-small', 4) },
  'whisper-tiny': { '7 s of speech': firstCalls('whisper-tiny', 1) },
  smollm2: { '32 tokens of an answer': [{ input: question, options: { max_new_tokens: 32 } }] },
  distilgpt2: {
    '24 tokens after a paragraph': [{ input: paragraph, options: { min_new_tokens: 24, max_new_tokens: 24 } }],
  },
};

const table = [];
for await (const [Call, beams, greedy] of compare(WORKLOADS, { library: 'current', beams: 1 })) {
  table.push({
    Call,
    Greedy: duration(greedy.call),
    '4 beams': duration(beams.call),
    'Cost over greedy': ratio(beams.call / greedy.call),
    'Model runs': `${Math.round(greedy.runs)} and ${Math.round(beams.runs)}`,
    'beamkit’s share': ownShare(beams),
  });
}
printTable('4 beams against the greedy search of Transformers.js, in fp32, with ONNX Runtime on one thread', table);
console.log(`
Model runs are those of the greedy and the beam search, which may stop at different lengths. beamkit's share of the
4-beam call is generate() less the model's forward() and encoder calls.`);
