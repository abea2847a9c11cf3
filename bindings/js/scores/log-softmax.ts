import { allocate } from '../runtime/error.js';
import { heap, native } from '../runtime/module.js';
import { optionsOf } from '../runtime/options.js';
import { feedRows } from './feed.js';
import { checkVocabSize, readRows, type Scores } from './scores.js';

const readOptions = optionsOf({ vocabSize: checkVocabSize });

/** Each row's log-softmax, from the same kernel that the searches use. Every position of a 3-D tensor is a row. */
export function logSoftmax(scores: Scores, options?: { vocabSize?: number }): Float32Array {
  const rows = readRows(scores, readOptions(options).vocabSize, 'every-position');
  const { width } = rows;
  const result = allocate(() => new Float32Array(rows.count * width));
  feedRows(rows, (count, first) => {
    const start = native().logSoftmaxInbox(count, width, first) >> 2;
    result.set(heap().f32.subarray(start, start + count * width), first * width);
  });
  return result;
}
