// Refuses, before any search, the models whose state the adapter could not carry from beam to beam, and the
// versions of Transformers.js that lack what it calls.
import { GpuGather } from './gpu-gather.js';
import { decoderSession, invalidOption, isWhisper, type Model, type Pipeline, unsupported } from './library.js';

const TESTED_VERSIONS = '4.0.0 to 4.3.2';

const MODEL_METHODS = [
  '_prepare_generation_config',
  '_prepare_model_inputs',
  '_prepare_encoder_decoder_kwargs_for_generation',
  '_prepare_decoder_input_ids_for_generation',
  '_update_model_kwargs_for_generation',
  '_encode_input',
];
const WHISPER_METHODS = ['_retrieve_init_tokens', '_extract_token_timestamps'];

const ENCODER_DECODER_PARTS = ['model', 'decoder_model_merged'];
/** A language model that can also see or hear is searched on text, which leaves its encoders idle. */
const LANGUAGE_MODEL_PARTS = [...ENCODER_DECODER_PARTS, 'embed_tokens', 'vision_encoder', 'audio_encoder'];

const DECODER_INPUTS = [
  'input_ids',
  'inputs_embeds',
  'per_layer_inputs',
  'attention_mask',
  'position_ids',
  'encoder_hidden_states',
  'encoder_attention_mask',
  'use_cache_branch',
  'num_logits_to_keep',
];

interface NodeProcess {
  argv: string[];
  cwd(): string;
  getBuiltinModule(name: 'module'): {
    createRequire(from: string): { (name: string): { version: string }; resolve(name: string): string };
  };
}

/** A model does not lead to its library's version, so this reads that of the copy which a Node program imports. */
function installedVersion(): string | undefined {
  try {
    const { process } = globalThis as unknown as { process: NodeProcess };
    const { createRequire } = process.getBuiltinModule('module');
    const entry = createRequire(process.argv[1] ?? `${process.cwd()}/`).resolve('@huggingface/transformers');
    return createRequire(entry)('../package.json').version;
  } catch {
    return undefined;
  }
}

export function requireMethods(object: object, names: string[]): void {
  const missing = names.find((name) => typeof (object as Record<string, unknown>)[name] !== 'function');
  if (!missing) return;
  const version = installedVersion();
  const installed = version ? ` (${version} is installed)` : '';
  throw unsupported(
    `This version of Transformers.js${installed} has no ${missing}: use @huggingface/transformers ${TESTED_VERSIONS}`,
  );
}

function checkSessions(model: Model): void {
  const refusal = (reason: string) => unsupported(`This ${model.config.model_type} model ${reason}`);
  if (!model.can_generate) {
    throw refusal('does not generate token by token. For a CTC model, pass its speech pipeline to enableBeamSearch');
  }
  // Voxtral Realtime cannot run without audio, which it streams in a loop of its own.
  const readsTextAlone = !model.config.is_encoder_decoder && model.config.model_type !== 'voxtral_realtime';
  const parts = readsTextAlone ? LANGUAGE_MODEL_PARTS : ENCODER_DECODER_PARTS;
  for (const [name, session] of Object.entries(model.sessions)) {
    if (parts.includes(name) || session instanceof GpuGather) continue;
    throw refusal(`has a part, ${name}, that beam search cannot drive`);
  }
  let hasCache = false;
  for (const { name, shape } of decoderSession(model).inputMetadata) {
    if (DECODER_INPUTS.includes(name)) continue;
    if (!name.startsWith('past_')) throw refusal(`has an input, ${name}, that beam search cannot supply`);
    if (typeof shape?.[0] === 'number') throw refusal(`has a cache, ${name}, whose first dimension is not the batch`);
    hasCache = true;
  }
  if (!hasCache) throw refusal('was exported without a key-value cache');
}

export const isPipeline = (given: unknown): given is Pipeline =>
  typeof (given as Pipeline | undefined)?.model?.generate === 'function';

/** The model of a pipeline, or the model itself. */
export function supportedModel(pipelineOrModel: unknown): Model {
  const model = isPipeline(pipelineOrModel) ? pipelineOrModel.model : (pipelineOrModel as Model | undefined);
  if (typeof model?.generate !== 'function') {
    const hint = pipelineOrModel instanceof Promise ? ', not a promise: await it first' : '';
    throw invalidOption(`Expected a Transformers.js pipeline or model${hint}`);
  }
  requireMethods(model, isWhisper(model) ? [...MODEL_METHODS, ...WHISPER_METHODS] : MODEL_METHODS);
  checkSessions(model);
  return model;
}
