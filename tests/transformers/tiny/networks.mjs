// Two-layer transformers with the inputs, outputs and caches of optimum's ONNX exports.
import { BOOL, FLOAT, Graph, INT64 } from './graph.mjs';

export const LAYERS = 2;
export const HEADS = 2;
export const WIDTH = 16;
export const POSITIONS = 300;
const HEAD_WIDTH = WIDTH / HEADS;

const project = (g, x, scale = 0.5) => g.op('MatMul', [x, g.weights([WIDTH, WIDTH], scale)]);
const swapHeadsAndPositions = (g, x) => g.op('Transpose', [x], { perm: [0, 2, 1, 3] });
const toHeads = (g, x) => swapHeadsAndPositions(g, g.reshape(project(g, x), 0, 0, HEADS, HEAD_WIDTH));

function maskBias(g, name, length) {
  const mask = g.op('Cast', [g.input(name, INT64, ['batch_size', length])], { to: FLOAT });
  return g.reshape(g.op('Mul', [g.op('Sub', [mask, g.floats([1])]), g.floats([1e4])]), 0, 1, 1, -1);
}

function attend(g, x, [keys, values], bias) {
  const scores = g.op('MatMul', [toHeads(g, x), g.op('Transpose', [keys], { perm: [0, 1, 3, 2] })]);
  const weights = g.op('Softmax', [bias ? g.op('Add', [scores, bias]) : scores]);
  const context = g.reshape(swapHeadsAndPositions(g, g.op('MatMul', [weights, values])), 0, 0, WIDTH);
  return { weights, x: g.op('Tanh', [g.op('Add', [x, project(g, context)])]) };
}

/** Declares the cache entry `name`. With `flatHeads` its rows are batch × heads, as in BLOOM. */
function cacheEntry(g, name, length, flatHeads) {
  const shape = (size) => [...(flatHeads ? ['batch_size x num_heads'] : ['batch_size', HEADS]), size, HEAD_WIDTH];
  const past = g.floatInput(`past_key_values.${name}`, shape(`past_${length}`));
  const reshaped = (value, leading, lengthAxis) => {
    const dims = g.op('Concat', [leading, g.size(value, lengthAxis), g.integers(HEAD_WIDTH)], { axis: 0 });
    return g.op('Reshape', [value, dims], { allowzero: 1 });
  };
  const split = () => g.op('Concat', [g.size('input_ids', 0), g.integers(HEADS)], { axis: 0 });
  return {
    past: flatHeads ? reshaped(past, split(), 1) : past,
    present: (value) =>
      g.output(`present.${name}`, flatHeads ? reshaped(value, g.integers(-1), 2) : value, shape(`new_${length}`)),
  };
}

function selfAttentionCache(g, x, entries) {
  return entries.map(({ past, present }) => {
    const all = g.op('Concat', [past, toHeads(g, x)], { axis: 2 });
    present(all);
    return all;
  });
}

// As in real exports, only the first step outputs this cache: later steps read it and output nothing.
function crossAttentionCache(g, encoded, layer) {
  return ['key', 'value'].map((part) => {
    const { past, present } = cacheEntry(g, `${layer}.encoder.${part}`, 'encoder_length');
    const missing = g.slice(toHeads(g, encoded), 2, g.size(past, 2), g.size(encoded, 1));
    present(missing);
    return g.op('Concat', [past, missing], { axis: 2 });
  });
}

/** Adds to each embedding a share of the sum of those before it, which the states of layer `LAYERS` carry. */
function withRecurrentStates(g, embedded) {
  const scalar = (value) => g.constant(INT64, BigInt64Array.of(BigInt(value)), []);
  const total = g.op('ReduceSum', [embedded, g.integers(1)]);
  let x = g.op('Add', [embedded, g.op('Mul', [g.op('CumSum', [embedded, scalar(1)]), g.floats([0.2])])]);
  for (const [kind, shape] of Object.entries({ conv: [WIDTH, 1], recurrent: [1, 4, 8] })) {
    const past = g.reshape(g.floatInput(`past_${kind}.${LAYERS}`, ['batch_size', ...shape]), 0, -1, WIDTH);
    g.output(`present_${kind}.${LAYERS}`, g.reshape(g.op('Add', [past, total]), 0, ...shape), ['batch_size', ...shape]);
    x = g.op('Add', [x, g.op('Mul', [g.op('ReduceMean', [past], { axes: [1] }), g.floats([0.1])])]);
  }
  return x;
}

/**
 * `tokenBias` is added to the logits. `encoder` is absent for a decoder-only model, and otherwise says
 * whether the encoder's output is `masked`, and whether its keys and values are `cached`. A `hybrid` decoder is
 * like Qwen3.5's: it takes embeddings and three positions for each token, and also has recurrent states.
 */
export function decoder({ seed, dtype, tokenBias, encoder, flatHeads, hybrid }) {
  const g = new Graph(seed, dtype);
  const vocabulary = tokenBias.length;
  const ids = hybrid
    ? g.floatInput('inputs_embeds', ['batch_size', 'length', WIDTH])
    : g.input('input_ids', INT64, ['batch_size', 'length']);
  const caches = Array.from({ length: LAYERS }, (_, layer) =>
    ['key', 'value'].map((part) =>
      cacheEntry(g, `${layer}.${encoder?.cached ? 'decoder.' : ''}${part}`, 'length', flatHeads),
    ),
  );
  const start = g.size(caches[0][0].past, 2);
  const end = g.op('Add', [start, g.size(ids, 1)]);
  const future = Array.from({ length: POSITIONS ** 2 }, (_, i) => (i % POSITIONS > i / POSITIONS ? -1e4 : 0));
  let bias = g.slice(g.slice(g.floats(future, [POSITIONS, POSITIONS]), 0, start, end), 1, g.integers(0), end);

  const positionTable = g.weights([POSITIONS, WIDTH], 0.7);
  let positions;
  let encoded;
  if (encoder) {
    g.input('use_cache_branch', BOOL, [1]);
    positions = g.slice(positionTable, 0, start, end);
    encoded = g.floatInput('encoder_hidden_states', ['batch_size', 'encoder_length', WIDTH]);
  } else {
    const given = g.input('position_ids', INT64, [...(hybrid ? [3] : []), 'batch_size', 'length']);
    positions = g.op('Gather', [positionTable, given]);
    if (hybrid) positions = g.op('ReduceMean', [positions], { axes: [0], keepdims: 0 });
    bias = g.op('Add', [bias, maskBias(g, 'attention_mask', 'total_length')]);
  }
  const encoderBias = encoder?.masked && maskBias(g, 'encoder_attention_mask', 'encoder_length');

  const embedded = hybrid ? withRecurrentStates(g, ids) : g.op('Gather', [g.weights([vocabulary, WIDTH], 1), ids]);
  let x = g.op('Add', [embedded, positions]);
  for (let layer = 0; layer < LAYERS; layer++) {
    ({ x } = attend(g, x, selfAttentionCache(g, x, caches[layer]), bias));
    if (!encoder) continue;
    const memory = encoder.cached ? crossAttentionCache(g, encoded, layer) : [toHeads(g, encoded), toHeads(g, encoded)];
    const cross = attend(g, x, memory, encoderBias);
    g.output(`cross_attentions.${layer}`, cross.weights, ['batch_size', HEADS, 'length', 'encoder_length']);
    x = cross.x;
  }
  const logits = g.op('MatMul', [x, g.weights([WIDTH, vocabulary], 1)]);
  g.output('logits', g.op('Add', [logits, g.floats(tokenBias, [vocabulary])]), ['batch_size', 'length', vocabulary]);
  return g.toBytes();
}

function encoderOf(g, hidden) {
  g.output('last_hidden_state', g.op('Tanh', [hidden]), ['batch_size', 'encoder_length', WIDTH]);
  return g.toBytes();
}

export function textEncoder({ seed, dtype, tokenBias }) {
  const g = new Graph(seed + 1, dtype);
  const ids = g.input('input_ids', INT64, ['batch_size', 'encoder_length']);
  return encoderOf(g, g.op('Gather', [g.weights([tokenBias.length, WIDTH], 1.5), ids]));
}

/** The embeddings for a hybrid decoder. Those of padding, token 0, are zero and leave its states alone. */
export function embedder({ seed, dtype, tokenBias }) {
  const g = new Graph(seed + 1, dtype);
  const ids = g.input('input_ids', INT64, ['batch_size', 'length']);
  const isToken = g.floats(
    tokenBias.map((_, token) => Math.sign(token)),
    [tokenBias.length, 1],
  );
  const table = g.op('Mul', [g.weights([tokenBias.length, WIDTH], 1), isToken]);
  g.output('inputs_embeds', g.op('Gather', [table, ids]), ['batch_size', 'length', WIDTH]);
  return g.toBytes();
}

/** Takes each run of `WIDTH` samples for a position. */
export function soundEncoder({ seed, dtype }) {
  const g = new Graph(seed + 1, dtype);
  return encoderOf(g, g.reshape(g.input('input_values', FLOAT, ['batch_size', 'samples']), 0, -1, WIDTH));
}

/** A CTC model that takes each run of `labelCount` samples for a frame's logits. */
export function frameReader(dtype, labelCount) {
  const g = new Graph(1, dtype);
  const samples = g.input('input_values', FLOAT, [1, 'samples']);
  g.output('logits', g.reshape(samples, 1, -1, labelCount), [1, 'frames', labelCount]);
  return g.toBytes();
}

/** Cuts audio features or an image, of `shape`, into `patches` runs of values. */
export function patchEncoder({ seed, dtype }, name, shape, patches) {
  const g = new Graph(seed + 1, dtype);
  const patchSize = shape.reduce((a, b) => a * b) / patches;
  const input = g.reshape(g.input(name, FLOAT, ['batch_size', ...shape]), 0, patches, patchSize);
  return encoderOf(g, g.op('MatMul', [input, g.weights([patchSize, WIDTH], 3 / Math.sqrt(patchSize))]));
}
