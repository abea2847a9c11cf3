// Tiny models with random weights, as folders that Transformers.js loads. They speak nonsense.
//
//   node tests/transformers/tiny/models.mjs <folder> [names]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  decoder,
  embedder,
  frameReader,
  HEADS,
  LAYERS,
  POSITIONS,
  patchEncoder,
  soundEncoder,
  textEncoder,
  WIDTH,
} from './networks.mjs';

const WORDS = `the a cat dog bird house river tree sun moon sees likes finds follows small old red quiet
  near under and but is was very not here there today again`.split(/\s+/);
const FILE_SUFFIXES = { fp32: '', fp16: '_fp16', q8: '_quantized' };

const idsOf = (tokens) => Object.fromEntries(tokens.map((token, id) => [token, id]));

function tokenizerFile(tokens, parts) {
  const added = tokens.flatMap((content, id) => (content.startsWith('<') ? [{ id, content, special: true }] : []));
  return { added_tokens: added, normalizer: null, post_processor: null, ...parts };
}

const TEXT_TOKENS = ['<pad>', '</s>', '<s>', '<unk>', ...WORDS];
const TEXT_IDS = { pad_token_id: 0, eos_token_id: 1, bos_token_id: 2 };
const TEXT_BIAS = TEXT_TOKENS.map((token) => (token === '</s>' ? 1 : token.startsWith('<') ? -20 : 0));
const TEXT_TOKENIZER = {
  'tokenizer_config.json': { tokenizer_class: 'PreTrainedTokenizer', pad_token: '<pad>', model_max_length: 64 },
  'tokenizer.json': tokenizerFile(TEXT_TOKENS, {
    normalizer: { type: 'Lowercase' },
    pre_tokenizer: { type: 'Whitespace' },
    model: { type: 'WordPiece', vocab: idsOf(TEXT_TOKENS), unk_token: '<unk>', continuing_subword_prefix: '##' },
    decoder: { type: 'WordPiece', prefix: '##' },
  }),
};
const GPT2 = { model_type: 'gpt2', n_head: HEADS, n_layer: LAYERS, n_embd: WIDTH, n_positions: POSITIONS };
const ENCODER_DECODER = {
  is_encoder_decoder: true,
  d_model: WIDTH,
  encoder_layers: LAYERS,
  decoder_layers: LAYERS,
  encoder_attention_heads: HEADS,
  decoder_attention_heads: HEADS,
};

const FALCON = { model_type: 'falcon', num_attention_heads: HEADS, num_hidden_layers: LAYERS, hidden_size: WIDTH };
/** Transformers.js 4.0 takes the cache's type from the config, and not from the model. */
const HALF_CACHE = { 'transformers.js_config': { kv_cache_dtype: { fp16: 'float16' } } };

function gpt2(flatHeads) {
  return {
    json: { ...TEXT_TOKENIZER, 'config.json': flatHeads ? FALCON : GPT2, 'generation_config.json': TEXT_IDS },
    onnx: (dtype) => ({ model: decoder({ seed: 11, dtype, tokenBias: TEXT_BIAS, flatHeads }) }),
  };
}

function bart() {
  return {
    json: {
      ...TEXT_TOKENIZER,
      'config.json': { model_type: 'bart', ...ENCODER_DECODER },
      'generation_config.json': { ...TEXT_IDS, decoder_start_token_id: 2 },
    },
    onnx(dtype) {
      const network = { seed: 2345, dtype, tokenBias: TEXT_BIAS, encoder: { masked: true, cached: true } };
      return { encoder_model: textEncoder(network), decoder_model_merged: decoder(network) };
    },
  };
}

function vit() {
  return {
    json: {
      ...TEXT_TOKENIZER,
      'config.json': { model_type: 'vision-encoder-decoder', is_encoder_decoder: true, decoder: GPT2 },
      'generation_config.json': { ...TEXT_IDS, decoder_start_token_id: 2 },
      'preprocessor_config.json': {
        image_processor_type: 'ViTImageProcessor',
        do_rescale: true,
        rescale_factor: 0.004,
      },
    },
    onnx(dtype) {
      const network = { seed: 37, dtype, tokenBias: TEXT_BIAS, encoder: {} };
      return {
        encoder_model: patchEncoder(network, 'pixel_values', [3, 8, 8], 12),
        decoder_model_merged: decoder(network),
      };
    },
  };
}

function whisper() {
  const controls = ['startoftranscript', 'en', 'transcribe', 'notimestamps'].map((name) => `<|${name}|>`);
  const tokens = [...WORDS.map((word) => `Ġ${word}`), '<|endoftext|>', ...controls];
  const id = idsOf(tokens);
  const wordBias = tokens.map((token) => (controls.includes(token) ? -20 : 1));
  const tokenBias = [...wordBias, ...Array(1501).fill(-4)];
  return {
    json: {
      'config.json': { model_type: 'whisper', ...ENCODER_DECODER, max_source_positions: 1500, median_filter_width: 3 },
      'generation_config.json': {
        decoder_start_token_id: id['<|startoftranscript|>'],
        eos_token_id: id['<|endoftext|>'],
        pad_token_id: id['<|endoftext|>'],
        no_timestamps_token_id: id['<|notimestamps|>'],
        is_multilingual: true,
        lang_to_id: { '<|en|>': id['<|en|>'] },
        task_to_id: { transcribe: id['<|transcribe|>'] },
        forced_decoder_ids: [[2, id['<|transcribe|>']]],
        suppress_tokens: [0, 5],
        begin_suppress_tokens: [1, id['<|endoftext|>']],
        alignment_heads: [[LAYERS - 1, 0]],
        max_initial_timestamp_index: 50,
        max_length: 14,
      },
      'preprocessor_config.json': {
        feature_extractor_type: 'WhisperFeatureExtractor',
        processor_class: 'WhisperProcessor',
        sampling_rate: 16000,
        chunk_length: 30,
        n_samples: 480000,
        nb_max_frames: 3000,
        hop_length: 160,
        n_fft: 400,
        feature_size: 8,
      },
      'tokenizer_config.json': { tokenizer_class: 'WhisperTokenizer' },
      'tokenizer.json': tokenizerFile(tokens, {
        pre_tokenizer: { type: 'ByteLevel' },
        model: { type: 'BPE', vocab: id, merges: [] },
        decoder: { type: 'ByteLevel' },
      }),
    },
    onnx(dtype) {
      const network = { seed: 41, dtype, tokenBias, encoder: { cached: true } };
      return {
        encoder_model: patchEncoder(network, 'input_features', [8, 3000], 1500),
        decoder_model_merged: decoder(network),
      };
    },
  };
}

function qwen() {
  const text_config = {
    model_type: 'qwen3_5_text',
    layer_types: [...Array(LAYERS).fill('full_attention'), 'linear_attention'],
    hidden_size: WIDTH,
    num_attention_heads: HEADS,
    num_key_value_heads: HEADS,
    max_position_embeddings: POSITIONS,
    linear_num_key_heads: 1,
    linear_num_value_heads: 1,
    linear_key_head_dim: 4,
    linear_value_head_dim: 8,
    linear_conv_kernel_dim: 1,
  };
  const config = { model_type: 'qwen3_5', architectures: ['Qwen3_5ForConditionalGeneration'], vision_config: {} };
  return {
    json: { ...TEXT_TOKENIZER, 'config.json': { ...config, text_config }, 'generation_config.json': TEXT_IDS },
    onnx(dtype) {
      const network = { seed: 53, dtype, tokenBias: TEXT_BIAS, hybrid: true };
      return { embed_tokens: embedder(network), decoder_model_merged: decoder(network) };
    },
  };
}

/** Byte-level tokens that spell a text in several ways, and a chat template that can leave a thought open. */
function chat() {
  const pieces = [...'abcdefghijklmnopqrstuvwxyz0123456789.,:"{}ĠĊ', 'Ġ.', 'Ġa', 'at', 'ca', 'Ġc', 'do', 'og'];
  const tokens = ['<pad>', '</s>', '<s>', ...pieces, '<think>', '</think>'];
  const file = tokenizerFile(tokens, {
    pre_tokenizer: { type: 'ByteLevel' },
    model: { type: 'BPE', vocab: idsOf(tokens), merges: [] },
    decoder: { type: 'ByteLevel' },
  });
  for (const added of file.added_tokens.slice(-2)) added.special = false;
  const chat_template = `{% for m in messages %}<s>{{ m.content }}</s>{% endfor %}<s>{% if think %}{{ '<think>\\n' }}{% endif %}`;
  const tokenBias = tokens.map((token) => (token.startsWith('<') && token !== '</s>' ? -20 : 0));
  return {
    json: {
      'tokenizer.json': file,
      'tokenizer_config.json': { pad_token: '<pad>', clean_up_tokenization_spaces: true, chat_template },
      'config.json': GPT2,
      'generation_config.json': TEXT_IDS,
    },
    onnx: (dtype) => ({ model: decoder({ seed: 71, dtype, tokenBias }) }),
  };
}

function moonshine() {
  const heads = { decoder_num_key_value_heads: HEADS, encoder_num_key_value_heads: HEADS };
  const layers = { decoder_num_hidden_layers: LAYERS, encoder_num_hidden_layers: LAYERS };
  return {
    json: {
      ...TEXT_TOKENIZER,
      'config.json': { model_type: 'moonshine', is_encoder_decoder: true, hidden_size: WIDTH, ...heads, ...layers },
      'generation_config.json': { ...TEXT_IDS, decoder_start_token_id: 2 },
      'preprocessor_config.json': {
        feature_extractor_type: 'MoonshineFeatureExtractor',
        processor_class: 'MoonshineProcessor',
        sampling_rate: 16000,
      },
    },
    onnx(dtype) {
      const network = { seed: 61, dtype, tokenBias: TEXT_BIAS, encoder: { cached: true } };
      return { encoder_model: soundEncoder(network), decoder_model_merged: decoder(network) };
    },
  };
}

export const CTC_LABELS = ['<pad>', '<unk>', '|', 'a', 'c', 'h', 'e', 't'];

/** As in MMS, the tokenizer has a vocabulary for each language. */
function wav2vec2() {
  const vocab = { deu: idsOf(CTC_LABELS.toReversed()), eng: idsOf(CTC_LABELS) };
  const decoder = { type: 'CTC', pad_token: '<pad>', word_delimiter_token: '|', cleanup: true };
  return {
    json: {
      'config.json': { model_type: 'wav2vec2', vocab_size: CTC_LABELS.length, conv_stride: [2, 4] },
      'preprocessor_config.json': { feature_extractor_type: 'Wav2Vec2FeatureExtractor', sampling_rate: 80 },
      'tokenizer_config.json': { tokenizer_class: 'Wav2Vec2CTCTokenizer', pad_token: '<pad>', target_lang: 'eng' },
      'tokenizer.json': tokenizerFile([], { pre_tokenizer: null, model: { vocab }, decoder }),
    },
    onnx: (dtype) => ({ model: frameReader(dtype, CTC_LABELS.length) }),
  };
}

const MODELS = {
  /** Translation, summarization and text2text generation. */
  'tiny-bart': bart,
  'tiny-gpt2': () => gpt2(false),
  'tiny-gpt2-flat-cache': () => gpt2(true),
  /** Image to text, for images of 8 × 8 pixels. */
  'tiny-vit': vit,
  'tiny-whisper': whisper,
  'tiny-qwen': qwen,
  'tiny-chat': chat,
  'tiny-moonshine': moonshine,
  /** Ten frames a second. */
  'tiny-wav2vec2': wav2vec2,
};

/** Writes each named model to `<folder>/<name>`, in fp32, fp16 and q8. */
export function writeTinyModels(folder, names = Object.keys(MODELS)) {
  for (const name of names) {
    const { json, onnx } = MODELS[name]();
    json['config.json'] = { ...json['config.json'], ...HALF_CACHE };
    mkdirSync(join(folder, name, 'onnx'), { recursive: true });
    for (const [file, content] of Object.entries(json))
      writeFileSync(join(folder, name, file), JSON.stringify(content));
    for (const [dtype, suffix] of Object.entries(FILE_SUFFIXES)) {
      for (const [file, bytes] of Object.entries(onnx(dtype))) {
        writeFileSync(join(folder, name, 'onnx', `${file}${suffix}.onnx`), bytes);
      }
    }
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, ...names] = process.argv.slice(2);
  writeTinyModels(folder, names.length > 0 ? names : undefined);
}
