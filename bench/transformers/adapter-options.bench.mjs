// beamkit's share of a 4-beam pipeline call with each text option: generate() less the model's own calls.
import { duration, printTable } from '../measure.mjs';
import { randomWords } from '../text-inputs.mjs';
import { compare, firstCalls, ownShare } from './compare.mjs';

const sentence = (options) => firstCalls('t5-small', 2, options);
const speech = (options) => firstCalls('whisper-tiny', 1, options);
const input = [{ role: 'user', content: 'Maria Lindqvist ordered 3 shirts. Give the name and the count as JSON.' }];
const answer = (options) => [{ input, options: { max_new_tokens: 20, ...options } }];

const WORKLOADS = {
  't5-small': {
    plain: sentence(),
    'a required word': sentence({ required: ['Gebäude'] }),
    '1,000 banned strings': sentence({ bannedPhrases: randomWords(1000, 1) }),
  },
  'whisper-tiny': {
    timestamps: speech({ return_timestamps: true }),
    '1,000 hotwords': speech({ hotwords: randomWords(1000, 2) }),
  },
  smollm2: {
    'stop strings': answer({ stop_strings: ['User:', '\n\n\n'] }),
    'a grammar': answer({ grammar: /\{"name": "[\w ]+", "count": \d+\}/ }),
  },
};

const table = [];
for await (const [Call, measured] of compare(WORKLOADS)) {
  table.push({ Call, Time: duration(measured.call), 'beamkit’s share': ownShare(measured) });
}
printTable('Options of the Transformers.js adapter, at 4 beams on one thread', table);
