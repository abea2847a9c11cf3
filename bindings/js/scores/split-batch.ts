import { BeamkitError, describe } from '../runtime/error.js';
import { MAX_STEPS } from '../runtime/limits.js';
import { invalid, overLimit } from '../runtime/options.js';
import { badScores, checkTensor, isList, type TensorLike, typedArrayName } from './scores.js';

/** Views of each item of a [batch, steps, vocabulary] tensor, cut to `lengths`. Copies nothing. */
export function splitBatch(batch: TensorLike, lengths?: ArrayLike<number | bigint>): TensorLike[] {
  const { data, dims, type } = checkTensor(batch, 'batch');
  if (dims.length !== 3) throw badScores(`batch must have dims [batch, steps, vocabulary], not [${dims.join(', ')}]`);
  if (!typedArrayName(data)) throw badScores(`The data of batch must be a typed array, not ${describe(data)}`);
  const [count, steps, width] = dims;
  if (count > MAX_STEPS) throw overLimit('The batch size', MAX_STEPS, count);
  if (lengths !== undefined && !isList(lengths)) throw invalid('lengths', 'an array', lengths);
  if (lengths && lengths.length !== count) {
    throw new BeamkitError('invalid-option', `lengths has ${lengths.length} entries for a batch of ${count}`);
  }
  return Array.from({ length: count }, (_, item) => {
    const given = lengths ? lengths[item] : steps;
    const length = typeof given === 'bigint' ? Number(given) : given;
    if (!Number.isInteger(length) || length < 0 || length > steps) {
      throw invalid(`lengths[${item}]`, `an integer from 0 to ${steps}`, given);
    }
    const start = item * steps * width;
    const view = (data as Float32Array).subarray(start, start + length * width);
    return { data: view, dims: [length, width], ...(type !== undefined && { type }) };
  });
}
