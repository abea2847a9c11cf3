// The tiny models as pipelines, and an oracle that decodes them with no cache, no batch and no adapter.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from 'beamkit';
import { writeTinyModels } from './tiny/models.mjs';

/** versions.test.mjs runs the tests again with another version. */
export const library = await import(process.env.BEAMKIT_TRANSFORMERS ?? '@huggingface/transformers');
const { pipeline, RawImage, Tensor } = library;

export const modelsFolder = mkdtempSync(join(tmpdir(), 'beamkit-tiny-'));
process.on('exit', () => rmSync(modelsFolder, { recursive: true }));
writeTinyModels(modelsFolder);

export const TASKS = {
  'tiny-bart': 'translation',
  'tiny-gpt2': 'text-generation',
  'tiny-gpt2-flat-cache': 'text-generation',
  'tiny-qwen': 'text-generation',
  'tiny-moonshine': 'automatic-speech-recognition',
  'tiny-vit': 'image-to-text',
  'tiny-whisper': 'automatic-speech-recognition',
};

export function load(name, { task = TASKS[name], dtype = 'fp32' } = {}) {
  return pipeline(task, join(modelsFolder, name), { dtype, session_options: { intraOpNumThreads: 1 } });
}

export const SENTENCES = ['the cat sees a dog', 'a bird', 'the old house is near the river', 'sun and moon', 'again'];

export const chirp = (seconds, pitch = 1) =>
  Float32Array.from({ length: 16000 * seconds }, (_, i) => Math.sin((pitch * i * i) / 9e4));

function picture(seed) {
  const pixels = Uint8ClampedArray.from({ length: 8 * 8 * 3 }, (_, i) => (i * i * seed) % 256);
  return new RawImage(pixels, 8, 8, 3);
}

export function inputsFor(name) {
  if (name === 'tiny-vit') return [3, 7, 11].map(picture);
  if (name === 'tiny-moonshine') return [chirp(0.1), chirp(0.2, 30)];
  return name === 'tiny-whisper' ? [chirp(2), chirp(3, 0.3)] : SENTENCES;
}

/** What a pipeline call needs besides the search's settings. */
export const callOptions = (name) => (name === 'tiny-whisper' ? { language: 'en' } : {});

const row = (tokens) => new Tensor('int64', BigInt64Array.from(tokens, BigInt), [1, tokens.length]);

/** The core's own search, with the core's `options`, running the model on each whole sequence alone. */
export async function uncached(pipe, input, options) {
  const { model } = pipe;
  const config = model.generation_config;
  const inputs = typeof input === 'string' ? pipe.tokenizer(input) : await pipe.processor(input);
  let prompt = [config.decoder_start_token_id];
  if (!model.config.is_encoder_decoder) prompt = inputs.input_ids.data;
  if (config.lang_to_id) {
    prompt.push(config.lang_to_id['<|en|>'], config.task_to_id.transcribe, config.no_timestamps_token_id);
  }

  async function lastLogits(sequence) {
    const { logits } = await model.forward(
      model.config.is_encoder_decoder
        ? { ...inputs, decoder_input_ids: row(sequence) }
        : { input_ids: row(sequence), attention_mask: row(sequence.map(() => 1)) },
    );
    return logits.to('float32').data.slice(-logits.dims[2]);
  }
  return generate(({ sequences }) => Promise.all(sequences.map(lastLogits)), {
    input: 'logits',
    prompt,
    eos: config.eos_token_id,
    loopGuard: pipe.task === 'automatic-speech-recognition',
    bannedTokens: config.suppress_tokens,
    bannedAtStart: config.begin_suppress_tokens,
    ...options,
  });
}

export function assertSameHypotheses(found, expected, tolerance = 1e-4) {
  const tokensOf = (list) => list.map(({ tokens }) => tokens);
  assert.deepEqual(tokensOf(found), tokensOf(expected));
  const numbersOf = (list) => list.flatMap(({ score, tokenLogProbs }) => [score, ...tokenLogProbs]);
  const wanted = numbersOf(expected);
  for (const [i, value] of numbersOf(found).entries()) {
    assert.ok(Math.abs(value - wanted[i]) < tolerance, `${value} is not ${wanted[i]}`);
  }
}

export const textOf = (pipe, { tokens }) => pipe.tokenizer.decode(tokens, { skip_special_tokens: true });

/** A streamer that keeps what it is given. */
export function recorder() {
  const puts = [];
  return {
    puts,
    ends: 0,
    put: (rows) => puts.push(rows.map((row) => row.map(Number))),
    end() {
      this.ends++;
    },
    /** The first row's tokens after its prompt. */
    get tokens() {
      return puts.slice(1).flatMap(([row]) => row);
    },
  };
}

/** Records the number of rows in each later run of a session. */
export function countRows(session) {
  const rows = [];
  const run = session.run.bind(session);
  session.run = (feeds) => {
    rows.push(feeds.input_ids.dims[0]);
    return run(feeds);
  };
  return rows;
}
