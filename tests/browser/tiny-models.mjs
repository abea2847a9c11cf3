import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install } from '../../scripts/install.mjs';

install('tests/transformers');
const { FLOAT, Graph } = await import('../transformers/tiny/graph.mjs');
export const { writeTinyModels } = await import('../transformers/tiny/models.mjs');

const LABELS = ['<pad>', '<unk>', '|', 'A', 'C', 'H', 'E', 'T'];
const SAMPLE_RATE = 16_000;

/** A wav2vec2 in name only: each run of eight samples is a frame's logits. */
export function writeTinyRecogniser(folder) {
  const graph = new Graph(1, 'fp32');
  const samples = graph.input('input_values', FLOAT, [1, 'samples']);
  const logits = graph.op('Mul', [graph.reshape(samples, 1, -1, LABELS.length), graph.floats([20])]);
  graph.output('logits', logits, [1, 'frames', LABELS.length]);
  mkdirSync(join(folder, 'onnx'), { recursive: true });
  writeFileSync(join(folder, 'onnx/model_quantized.onnx'), graph.toBytes());
  const vocab = Object.fromEntries(LABELS.map((label, column) => [label, column]));
  const files = {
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
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
}

/** A mono 16-bit WAV file in which the tiny recogniser hears `text`. */
export function soundOf(text) {
  const frames = [...text].flatMap((label) => [label, '<pad>']);
  const samples = Int16Array.from(frames.flatMap((heard) => LABELS.map((label) => (label === heard ? 20_000 : 0))));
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
