// Refuses, before any search, the models whose state the adapter could not carry from beam to beam.
import { BeamkitError } from '../index.js';
import { GpuGather } from './gpu-gather.js';
import { type Model, unsupported } from './library.js';

const PRIVATE_METHODS = [
  '_prepare_generation_config',
  '_prepare_model_inputs',
  '_prepare_encoder_decoder_kwargs_for_generation',
  '_prepare_decoder_input_ids_for_generation',
  '_get_logits_processor',
  '_update_model_kwargs_for_generation',
  '_encode_input',
] as const;

const DECODER_INPUTS = [
  'input_ids',
  'attention_mask',
  'position_ids',
  'encoder_hidden_states',
  'encoder_attention_mask',
  'use_cache_branch',
  'num_logits_to_keep',
];

function checkSessions(model: Model): void {
  const refusal = (reason: string) => unsupported(`This ${model.config.model_type} model ${reason}`);
  if (!model.can_generate) throw refusal('does not generate token by token. For a CTC model, use CtcDecoder');
  const decoder = model.config.is_encoder_decoder ? 'decoder_model_merged' : 'model';
  for (const [name, session] of Object.entries(model.sessions)) {
    if (name === 'model' || name === decoder || session instanceof GpuGather) continue;
    throw refusal(`has a part, ${name}, that beam search cannot drive: only an encoder and a decoder are supported`);
  }
  let hasCache = false;
  for (const { name, shape } of model.sessions[decoder].inputMetadata) {
    if (DECODER_INPUTS.includes(name)) continue;
    if (!name.startsWith('past_')) throw refusal(`has an input, ${name}, that beam search cannot supply`);
    if (typeof shape?.[0] === 'number') throw refusal(`has a cache, ${name}, whose first dimension is not the batch`);
    hasCache = true;
  }
  if (!hasCache) throw refusal('was exported without a key-value cache');
}

/** The model of a pipeline, or the model itself. */
export function supportedModel(pipelineOrModel: unknown): Model {
  const given = pipelineOrModel as (Model & { model?: Model }) | undefined;
  const model = given?.model ?? given;
  if (typeof model?.generate !== 'function') {
    const hint = given instanceof Promise ? ', not a promise: await it first' : '';
    throw new BeamkitError('invalid-option', `Expected a Transformers.js pipeline or model${hint}`);
  }
  const missing = PRIVATE_METHODS.find((name) => typeof model[name] !== 'function');
  if (missing)
    throw unsupported(`This version of Transformers.js has no ${missing}: use @huggingface/transformers 4.3`);
  checkSessions(model);
  return model;
}
