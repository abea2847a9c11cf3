import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { downloadedFolder, exportedFolder } from '../../scripts/checkpoints.mjs';
import { loadT5, MODEL_FILES } from './t5.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string', default: 'google-t5/t5-small' },
    to: { type: 'string', default: 'German' },
    beams: { type: 'string', default: '4' },
  },
});

async function modelFolder(model) {
  if (existsSync(model)) return model;
  // A repository that exists but has no ONNX files is exported.
  await downloadedFolder(model, ['config.json']);
  try {
    return await downloadedFolder(model, MODEL_FILES);
  } catch (error) {
    if (error.status !== 404) throw error;
    return exportedFolder(model, 'text2text-generation-with-past');
  }
}

const t5 = await loadT5(await modelFolder(values.model));
const sentence = positionals.join(' ') || 'The train leaves at seven in the morning.';
const beams = Number(values.beams);
const hypotheses = await t5(`translate English to ${values.to}: ${sentence}`, {
  num_beams: beams,
  num_return_sequences: beams,
  max_new_tokens: 128,
});
for (const { score, text } of hypotheses) console.log(score.toFixed(3), text);
