import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fromGenerationConfig, generateSync } from 'beamkit';
import { downloadedFolder } from '../../scripts/checkpoints.mjs';

async function hubConfig(repository) {
  const folder = await downloadedFolder(repository, ['generation_config.json']);
  return JSON.parse(readFileSync(join(folder, 'generation_config.json'), 'utf8'));
}

/** The tokens found for a model that always ranks `favourites` first, in that order. */
function bestTokens(options, prompt, favourites) {
  const row = new Float32Array(52000);
  for (const [rank, token] of favourites.entries()) row[token] = 60 - 5 * rank;
  const [best] = generateSync(({ count }) => Array(count).fill(row), { ...options, prompt, input: 'logits' });
  return best.tokens;
}

const GREEDY = { 'google-t5/t5-small': 1, 'google/flan-t5-small': 1, 'openai-community/gpt2': 50256 };
for (const [repository, eos] of Object.entries(GREEDY)) {
  test(`the config of ${repository} is a greedy search to its end token`, async () => {
    assert.deepEqual(fromGenerationConfig(await hubConfig(repository)), { beamWidth: 1, nBest: 1, eos });
  });
}

test('the config of bart-large-cnn forces its first token, and holds off the end for 55', async () => {
  const options = fromGenerationConfig(await hubConfig('facebook/bart-large-cnn'));
  assert.deepEqual(options, {
    beamWidth: 4,
    nBest: 1,
    eos: 2,
    maxTokens: 141,
    minTokens: 55,
    lengthPenalty: 2,
    earlyStopping: true,
    noRepeatNgramSize: 3,
    forcedPrefix: [0],
    forcedEos: 2,
  });
  const tokens = bestTokens(options, [2], [2, 10, 11, 12, 13, 14]);
  assert.deepEqual([tokens[0], tokens.indexOf(2) >= 55, tokens.at(-1)], [0, true, 2]);
});

test('the config of whisper-tiny bans its symbols always, and an empty transcript at the start', async () => {
  const config = await hubConfig('openai/whisper-tiny');
  const options = fromGenerationConfig(config, { promptLength: 4 });
  assert.deepEqual(options, {
    beamWidth: 1,
    nBest: 1,
    eos: 50257,
    maxTokens: 444,
    bannedTokens: config.suppress_tokens,
    bannedAtStart: [220, 50257],
  });
  assert.deepEqual(bestTokens(options, [50258, 50259, 50359, 50363], [7, 50257, 400]), [400, 50257]);
});
