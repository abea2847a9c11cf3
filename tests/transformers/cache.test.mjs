// A wrongly ordered cache can leave the tokens right, so every comparison includes the scores.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import {
  assertSameHypotheses,
  callOptions,
  countRows,
  inputsFor,
  load,
  SENTENCES,
  TASKS,
  textOf,
  uncached,
} from './support.mjs';

for (const name of Object.keys(TASKS)) {
  for (const dtype of ['fp32', 'fp16', 'q8']) {
    test(`${name} in ${dtype}: cached n-best lists equal uncached ones`, async () => {
      const pipe = await load(name, { dtype });
      // Halves are rounded on their way into the cache, which over many steps could reorder close hypotheses.
      const [maxTokens, tolerance] = dtype === 'fp16' ? [5, 2e-2] : [10, 1e-4];
      for (const [i, input] of inputsFor(name).entries()) {
        const beams = 3 + (i % 3);
        const found = await rankedOutputs(pipe, input, {
          ...callOptions(name),
          num_beams: beams,
          max_new_tokens: maxTokens,
        });
        assert.equal(found.length, beams);
        assertSameHypotheses(found, await uncached(pipe, input, { beamWidth: beams, maxTokens }), tolerance);
      }
    });
  }
}

for (const name of ['tiny-bart', 'tiny-gpt2', 'tiny-gpt2-flat-cache', 'tiny-qwen']) {
  test(`${name}: the cache follows a beam that narrows and widens`, async () => {
    const pipe = await load(name);
    const counts = [];
    for (const input of SENTENCES) {
      const shared = { beamThreshold: 1.2, onStep: ({ beams }) => counts.push(beams.count) };
      const found = await rankedOutputs(pipe, input, { ...shared, num_beams: 6, max_new_tokens: 20 });
      assertSameHypotheses(found, await uncached(pipe, input, { beamThreshold: 1.2, beamWidth: 6, maxTokens: 20 }));
    }
    assert.ok(counts.some((count, i) => count > 0 && counts[i - 1] > count && counts[i + 1] > count));
  });

  for (const own of [{}, { beamThreshold: 1.2 }]) {
    test(`${name}: a padded batch equals its inputs alone, with ${JSON.stringify(own)}`, async () => {
      const pipe = enableBeamSearch(await load(name));
      const shared = { num_beams: 4, max_new_tokens: 14, no_repeat_ngram_size: 2, early_stopping: true, ...own };
      pipe.tokenizer.padding_side = name === 'tiny-bart' ? 'right' : 'left';
      const inputs = pipe.tokenizer(SENTENCES, { padding: true });
      const output = await pipe.model.generate({ ...inputs, ...shared, return_dict_in_generate: true });
      const texts = (await pipe(SENTENCES, { ...shared, return_full_text: false })).flat();
      for (const [i, input] of SENTENCES.entries()) {
        const [best] = await uncached(pipe, input, {
          maxTokens: 14,
          noRepeatNgramSize: 2,
          earlyStopping: true,
          ...own,
        });
        assert.ok(Math.abs(output.sequences_scores.data[i] - best.score) < 1e-4);
        assert.equal(Object.values(texts[i])[0].trim(), textOf(pipe, best));
      }
    });
  }
}

for (const dtype of ['fp32', 'fp16']) {
  test(`wide beams in ${dtype}: inputs that finish at different steps leave the others' lists as they are`, async () => {
    const pipe = enableBeamSearch(await load('tiny-bart', { dtype }));
    const options = { num_beams: 12, max_new_tokens: 24, early_stopping: true };
    const decoderRows = countRows(pipe.model.sessions.decoder_model_merged);
    const { sequences_scores } = await pipe.model.generate({
      ...pipe.tokenizer(SENTENCES, { padding: true }),
      ...options,
      num_return_sequences: 12,
      return_dict_in_generate: true,
    });
    assert.ok(new Set(decoderRows).size > 3);
    const alone = [];
    for (const input of SENTENCES) alone.push(...(await rankedOutputs(pipe, input, options)));
    for (const [i, { score }] of alone.entries()) assert.ok(Math.abs(sequences_scores.data[i] - score) < 5e-3);
  });
}

test('the encoder and the prompt run once for each input', async () => {
  const options = { num_beams: 4, max_new_tokens: 3, min_new_tokens: 3 };
  const translator = enableBeamSearch(await load('tiny-bart'));
  const encoderRows = countRows(translator.model.sessions.model);
  const decoderRows = countRows(translator.model.sessions.decoder_model_merged);
  await translator(SENTENCES.slice(0, 2), options);
  assert.deepEqual({ encoderRows, decoderRows }, { encoderRows: [2], decoderRows: [2, 8, 8] });

  const writer = enableBeamSearch(await load('tiny-gpt2'));
  const rows = countRows(writer.model.sessions.model);
  await writer(SENTENCES[2], options);
  assert.deepEqual(rows, [1, 4, 4]);
});

test('calls on one model can overlap', async () => {
  const pipe = await load('tiny-bart');
  const found = await Promise.all(SENTENCES.map((input) => rankedOutputs(pipe, input, { max_new_tokens: 8 })));
  for (const [i, input] of SENTENCES.entries()) {
    assertSameHypotheses(found[i], await uncached(pipe, input, { maxTokens: 8 }));
  }
});
