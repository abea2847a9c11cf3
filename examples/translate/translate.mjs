import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadT5 } from './t5.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string' },
    to: { type: 'string', default: 'German' },
    beams: { type: 'string', default: '4' },
  },
});

if (!values.model || !existsSync(values.model)) {
  console.error('Usage: node translate.mjs --model FOLDER [--to German] [--beams 4] SENTENCE');
  process.exit(1);
}

const t5 = await loadT5(values.model);
const sentence = positionals.join(' ') || 'The train leaves at seven in the morning.';
const beams = Number(values.beams);
const hypotheses = await t5(`translate English to ${values.to}: ${sentence}`, {
  num_beams: beams,
  num_return_sequences: beams,
  max_new_tokens: 128,
});
for (const { score, text } of hypotheses) console.log(score.toFixed(3), text);
