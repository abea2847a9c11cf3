// T5 on ONNX Runtime, with beamkit's search calling the decoder once a step.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { fromGenerationConfig, gatherRows, generate } from 'beamkit';
import { InferenceSession, Tensor } from 'onnxruntime-node';

const int64 = (values, dims) => new Tensor('int64', BigInt64Array.from(values, BigInt), dims);

function reordered({ type, data, dims: [rows, ...rest] }, parents) {
  return new Tensor(type, gatherRows(data, rows, parents), [parents.length, ...rest]);
}

/** The scoring callback for one input. The encoder has run once; the decoder sees only each beam's newest token. */
function cachedScorer(decoder, config, encoded) {
  const cacheNames = decoder.inputNames.filter((name) => name.startsWith('past_key_values.'));
  const empty = new Tensor('float32', [], [1, config.num_heads, 0, config.d_kv]);
  const feeds = { ...encoded, ...Object.fromEntries(cacheNames.map((name) => [name, empty])) };
  const stateNames = Object.keys(feeds);
  const isEncoders = (name) => name.includes('encoder');

  return async ({ step, count, tokens, parents }) => {
    for (const name of stateNames) {
      // What came from the encoder is the same for every beam, so only its number of rows matters.
      const isCurrent = step === 0 || (isEncoders(name) && feeds[name].dims[0] === count);
      if (!isCurrent) feeds[name] = reordered(feeds[name], parents);
    }
    feeds.input_ids = int64(tokens, [count, 1]);
    feeds.use_cache_branch = new Tensor('bool', [step > 0], [1]);
    const outputs = await decoder.run(feeds);
    for (const name of cacheNames) {
      // Only the first step outputs the encoder's keys and values.
      if (step === 0 || !isEncoders(name)) feeds[name] = outputs[name.replace('past_key_values', 'present')];
    }
    return outputs.logits;
  };
}

/** Loads a model's folder. Returns a function from a text and generation_config settings to ranked hypotheses. */
export async function loadT5(folder) {
  const json = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const [config, defaults] = [json('config.json'), json('generation_config.json')];
  const tokenizer = new Tokenizer(json('tokenizer.json'), json('tokenizer_config.json'));
  const encoder = await InferenceSession.create(join(folder, 'onnx/encoder_model.onnx'));
  const decoder = await InferenceSession.create(join(folder, 'onnx/decoder_model_merged.onnx'));

  return async (text, settings) => {
    const { ids, attention_mask } = tokenizer.encode(text);
    const mask = int64(attention_mask, [1, ids.length]);
    const { last_hidden_state } = await encoder.run({ input_ids: int64(ids, [1, ids.length]), attention_mask: mask });
    const encoded = { encoder_hidden_states: last_hidden_state, encoder_attention_mask: mask };

    const hypotheses = await generate(cachedScorer(decoder, config, encoded), {
      ...fromGenerationConfig({ ...defaults, ...settings }),
      input: 'logits',
      prompt: [config.decoder_start_token_id],
    });
    return hypotheses.map((found) => ({
      ...found,
      text: tokenizer.decode(found.tokens, { skip_special_tokens: true }),
    }));
  };
}
