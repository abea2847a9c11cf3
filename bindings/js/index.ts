export { type EstimateOptions, NgramModel } from './lm/ngram-model.js';
export { BeamkitError, type ErrorCode } from './runtime/error.js';
export { memoryUsage } from './runtime/memory.js';
export type { Resource } from './runtime/owner.js';
