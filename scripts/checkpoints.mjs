// Real checkpoints from the Hugging Face hub, kept in the cache folder in the layout of Transformers.js.
//
//   node scripts/checkpoints.mjs <t5-small|distilgpt2|smollm2|whisper-tiny|wav2vec2>    prints the model's folder
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder } from './cache.mjs';
import { runPython } from './python.mjs';

const modelsFolder = join(cacheFolder, 'models');

/** A folder with the named files of a repository, downloaded at first use. A failure has the HTTP `status`. */
export async function downloadedFolder(repository, files) {
  const folder = join(modelsFolder, repository);
  for (const name of files) {
    const path = join(folder, name);
    if (existsSync(path)) continue;
    const response = await fetch(`https://huggingface.co/${repository}/resolve/main/${name}`);
    const { ok, status, body } = response;
    if (!ok) throw Object.assign(new Error(`Cannot download ${name} of ${repository}: HTTP ${status}`), { status });
    console.error(`Downloading ${name} of ${repository}`);
    mkdirSync(dirname(path), { recursive: true });
    await writeFile(`${path}.partial`, body);
    renameSync(`${path}.partial`, path);
  }
  return folder;
}

/** A folder with a repository's checkpoint, exported to ONNX at first use. `task` is optimum's name for it. */
export function exportedFolder(repository, task) {
  const folder = join(modelsFolder, 'exported', repository);
  if (existsSync(folder)) return folder;
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  runPython('export', [fileURLToPath(new URL('export-onnx.py', import.meta.url)), repository, task, partial]);
  renameSync(partial, folder);
  return folder;
}

const CHECKPOINTS = {
  't5-small': () => exportedFolder('google-t5/t5-small', 'text2text-generation-with-past'),
  distilgpt2: () => exportedFolder('distilbert/distilgpt2', 'text-generation-with-past'),
  smollm2: () => exportedFolder('HuggingFaceTB/SmolLM2-135M-Instruct', 'text-generation-with-past'),
  wav2vec2: () => exportedFolder('facebook/wav2vec2-base-960h', 'automatic-speech-recognition'),
  'whisper-tiny': () =>
    downloadedFolder('Xenova/whisper-tiny', [
      'config.json',
      'generation_config.json',
      'preprocessor_config.json',
      'tokenizer.json',
      'tokenizer_config.json',
      'onnx/encoder_model.onnx',
      'onnx/decoder_model_merged.onnx',
      'onnx/encoder_model_quantized.onnx',
      'onnx/decoder_model_merged_quantized.onnx',
    ]),
};

/** The folder of one of the models that the tests and benchmarks use. */
export const checkpointFolder = async (name) => CHECKPOINTS[name]();

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(await checkpointFolder(process.argv[2]));
