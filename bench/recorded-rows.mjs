// Logits of real models, for benchmarks: the beams' rows at consecutive steps of a real search.
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cacheFolder } from '../scripts/cache.mjs';
import { install } from '../scripts/install.mjs';
import { run } from '../scripts/run.mjs';

const STEPS = 8;

export const RECORDED_MODELS = {
  't5-small': { beams: 4, vocabSize: 32128 },
  'whisper-tiny': { beams: 5, vocabSize: 51865 },
  distilgpt2: { beams: 4, vocabSize: 50257 },
};

/**
 * `{ beams, vocabSize, steps, file }`, where each step is a Float32Array of [beams, vocabSize] logits and `file`
 * holds them all as little-endian float32. The first call for a model fetches it and runs it.
 */
export function recordedRows(name) {
  const { beams, vocabSize } = RECORDED_MODELS[name];
  const file = join(cacheFolder, 'rows', `${name}-${STEPS}x${beams}x${vocabSize}.f32`);
  if (!existsSync(file)) {
    install('tests');
    mkdirSync(dirname(file), { recursive: true });
    run(process.execPath, ['tests/models/record-rows.mjs', name, beams, STEPS, `${file}.partial`].map(String));
    renameSync(`${file}.partial`, file);
  }
  const values = new Float32Array(Uint8Array.from(readFileSync(file)).buffer);
  const size = beams * vocabSize;
  const steps = Array.from({ length: STEPS }, (_, step) => values.subarray(step * size, (step + 1) * size));
  return { beams, vocabSize, steps, file };
}
