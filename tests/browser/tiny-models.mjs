import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install } from '../../scripts/install.mjs';

install('tests/transformers');
const { FLOAT, Graph } = await import('../transformers/tiny/graph.mjs');
const { decoder, HEADS, LAYERS, POSITIONS, WIDTH } = await import('../transformers/tiny/networks.mjs');
export const { writeTinyModels } = await import('../transformers/tiny/models.mjs');

const LABELS = ['<pad>', '<unk>', '|', 'A', 'C', 'H', 'E', 'T'];
const SAMPLE_RATE = 16_000;

const FRAME_SAMPLES = 320;

function writeModel(folder, onnx, files) {
  mkdirSync(join(folder, 'onnx'), { recursive: true });
  writeFileSync(join(folder, 'onnx/model_quantized.onnx'), onnx);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
}

/** A chat model that writes ASCII characters at random. */
export function writeTinyChat(folder) {
  const tokens = ['<end>', 'Ġ', ...Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i))];
  writeModel(folder, decoder({ seed: 5, dtype: 'q8', tokenBias: tokens.map((token) => (token === '<end>' ? 4 : 0)) }), {
    'config.json': { model_type: 'gpt2', n_head: HEADS, n_layer: LAYERS, n_embd: WIDTH, n_positions: POSITIONS },
    'generation_config.json': { eos_token_id: 0, pad_token_id: 0 },
    'tokenizer_config.json': {
      tokenizer_class: 'PreTrainedTokenizer',
      pad_token: '<end>',
      chat_template: '{{ messages[0].content }}',
    },
    'tokenizer.json': {
      added_tokens: [{ id: 0, content: '<end>', special: true }],
      normalizer: null,
      post_processor: null,
      pre_tokenizer: { type: 'ByteLevel' },
      decoder: { type: 'ByteLevel' },
      model: { type: 'BPE', vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: [] },
    },
  });
}

/** A wav2vec2 in name only: the first eight samples of each 20 ms are a frame's logits. */
export function writeTinyRecogniser(folder) {
  const graph = new Graph(1, 'fp32');
  const frames = graph.reshape(graph.input('input_values', FLOAT, [1, 'samples']), 1, -1, FRAME_SAMPLES);
  const logits = graph.op('Mul', [
    graph.slice(frames, 2, graph.integers(0), graph.integers(LABELS.length)),
    graph.floats([20]),
  ]);
  graph.output('logits', logits, [1, 'frames', LABELS.length]);
  const vocab = Object.fromEntries(LABELS.map((label, column) => [label, column]));
  writeModel(folder, graph.toBytes(), {
    'config.json': { model_type: 'wav2vec2', pad_token_id: 0 },
    'preprocessor_config.json': { feature_extractor_type: 'Wav2Vec2FeatureExtractor', sampling_rate: SAMPLE_RATE },
    'tokenizer_config.json': { tokenizer_class: 'Wav2Vec2CTCTokenizer', pad_token: '<pad>' },
    'tokenizer.json': {
      added_tokens: [],
      normalizer: null,
      pre_tokenizer: null,
      post_processor: null,
      decoder: null,
      model: { vocab },
    },
  });
}

/** A mono 16-bit WAV file in which the tiny recogniser hears `text`, a label every 40 ms. */
export function soundOf(text, length = 2 * FRAME_SAMPLES * text.length) {
  const samples = new Int16Array(length);
  const frames = [...text].flatMap((label) => [label, '<pad>']);
  for (const [frame, label] of frames.entries()) samples[frame * FRAME_SAMPLES + LABELS.indexOf(label)] = 20_000;
  const size = (bytes) => Buffer.from(Uint32Array.of(bytes).buffer);
  const format = Buffer.from(Uint16Array.of(1, 1, SAMPLE_RATE, 0, 2 * SAMPLE_RATE, 0, 2, 16).buffer);
  const parts = [
    'RIFF',
    size(36 + samples.byteLength),
    'WAVEfmt ',
    size(16),
    format,
    'data',
    size(samples.byteLength),
    samples.buffer,
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}
