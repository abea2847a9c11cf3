// Options that are text: hotwords, bans, required words, stop strings and grammars.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Grammar, memoryUsage, Vocabulary } from 'beamkit';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { assertSameHypotheses, chirp, load, recorder, uncached } from './support.mjs';

const loadChat = () => load('tiny-chat', { task: 'text-generation' });
const chat = enableBeamSearch(await loadChat());
const translator = enableBeamSearch(await load('tiny-bart'));
const whisper = enableBeamSearch(await load('tiny-whisper'));
const vocabularyOf = (pipe) => Vocabulary.fromTokenizerJson(pipe.tokenizer._tokenizerJSON);
const MESSAGES = [{ role: 'user', content: 'a cat' }];
const BEAMS = { num_beams: 4, max_new_tokens: 12 };

const TEXT_OPTIONS = [
  { hotwords: ['moon', 'red river'], hotwordWeight: 6 },
  { bannedPhrases: ['Red', 'quiet', [11]] },
  { required: ['moon', [20]] },
  { stop: ['a'] },
  { grammar: /(cat|dog) (sees|likes) the (sun|moon)/ },
];

for (const own of TEXT_OPTIONS) {
  test(`${Object.keys(own)[0]} means what it means to generate`, async () => {
    const found = await rankedOutputs(translator, 'a bird', { max_new_tokens: 8, ...own });
    const vocabulary = vocabularyOf(translator);
    assertSameHypotheses(found, await uncached(translator, 'a bird', { maxTokens: 8, vocabulary, ...own }));
    const free = await rankedOutputs(translator, 'a bird', { max_new_tokens: 8 });
    assert.notDeepEqual(
      found.map(({ tokens }) => tokens),
      free.map(({ tokens }) => tokens),
    );
    vocabulary.dispose();
  });
}

test("a grammar's text comes back as it is, from each kind of call", async () => {
  // The tokenizer's own decoding would take out the spaces before the punctuation.
  const options = { ...BEAMS, grammar: /c \. d ,/ };
  assert.match((await chat('dog:', options))[0].generated_text, /^dog: ?c \. d ,$/);
  assert.deepEqual(
    await chat(['a', 'dog:'], { ...options, return_full_text: false }),
    Array(2).fill([{ generated_text: 'c . d ,' }]),
  );
  const [{ generated_text }] = await chat(MESSAGES, options);
  assert.deepEqual(generated_text, [...MESSAGES, { role: 'assistant', content: 'c . d ,' }]);
  const two = { ...BEAMS, num_return_sequences: 2, grammar: /cat|dog/ };
  const texts = (await translator(['a bird', 'again'], two)).map((output) => output.translation_text);
  assert.deepEqual([texts.slice(0, 2).sort(), texts.slice(2).sort()], Array(2).fill(['cat', 'dog']));
  for (const return_timestamps of [false, true, 'word']) {
    const { text } = await whisper(chirp(2), { num_beams: 4, language: 'en', return_timestamps, grammar: /red cat/ });
    assert.equal(text, 'red cat');
  }
});

test('stop_strings keeps the string that it met, and stop leaves it out', async () => {
  const options = { max_new_tokens: 30, min_new_tokens: 0, suppress_tokens: [1], return_full_text: false };
  const textWith = async (own) => (await chat('a cat', { ...options, ...own }))[0].generated_text;
  const whole = await textWith({ stop: ['never said'] });
  const stop = whole.slice(6, 9);
  const before = whole.slice(0, whole.indexOf(stop));
  assert.equal(await textWith({ stop: [stop] }), before);
  assert.equal(await textWith({ stop_strings: [stop] }), before + stop);
  assert.equal(await textWith({ stop_strings: stop, return_full_text: true }), `a cat${before}${stop}`);
});

test('a stop string ends long audio', async () => {
  const options = { num_beams: 1, language: 'en', chunk_length_s: 30, return_timestamps: true };
  const { text } = await whisper(chirp(70), options);
  const [word] = text.match(/ \w+/);
  assert.equal((await whisper(chirp(70), { ...options, stop_strings: [word] })).text, word);
});

test('hotwords and bans reach every chunk of timed audio', async () => {
  const options = { num_beams: 4, language: 'en', chunk_length_s: 30, return_timestamps: true };
  const { text } = await whisper(chirp(45), options);
  const [banned] = text.match(/\w+/);
  const wanted = ['river', 'moon', 'quiet'].find((word) => !text.includes(word));
  const guided = await whisper(chirp(45), {
    ...options,
    bannedPhrases: [banned],
    hotwords: [{ text: wanted, weight: 30 }],
  });
  assert.doesNotMatch(guided.text, new RegExp(`\\b${banned}\\b`));
  assert.ok(guided.text.split(wanted).length > 2, guided.text);
});

test('under a grammar, a thought that the template left open is closed first', async () => {
  const promptWith = async (own) => {
    const streamer = recorder();
    const [{ generated_text }] = await chat(MESSAGES, {
      ...BEAMS,
      tokenizer_encode_kwargs: { think: true },
      streamer,
      ...own,
    });
    return [chat.tokenizer.decode(streamer.puts[0][0]), generated_text[1].content];
  };
  const inputs = chat.tokenizer(['<think>\n', 'a dog, a cat'], { padding: true });
  const batch = await chat.model.generate({ ...inputs, ...BEAMS, grammar: /dog/ });
  assert.deepEqual(
    chat.tokenizer.batch_decode(batch, { skip_special_tokens: true }).map((text) => text.replace(/ ?dog$/, '')),
    ['<think>\n\n</think>\n\n', 'a dog, a cat'],
  );
  assert.deepEqual(await promptWith({ grammar: /dog/ }), ['<s>a cat</s><s><think>\n\n</think>\n\n', 'dog']);
  assert.equal((await promptWith({}))[0], '<s>a cat</s><s><think>\n');
});

test("rankedOutputs classifies by probability, whatever the model's own settings", async () => {
  const pipe = await loadChat();
  Object.assign(pipe.model.generation_config, { do_sample: true, length_penalty: 2 });
  const grammar = Grammar.choices(['cat', 'dog', 'a bird']);
  const found = await rankedOutputs(pipe, MESSAGES, { grammar });
  assert.deepEqual(found.map(({ text }) => text).sort(), ['a bird', 'cat', 'dog']);
  for (const [rank, { score, logProb, probability }] of found.entries()) {
    assert.ok(Math.abs(score - logProb) < 1e-4);
    assert.ok(Math.abs(Math.log(probability / found[0].probability) - (logProb - found[0].logProb)) < 1e-6);
    assert.ok(rank === 0 || probability <= found[rank - 1].probability);
  }
  assert.ok(Math.abs(found.reduce((sum, { probability }) => sum + probability, 0) - 1) < 1e-9);
  const [{ score, logProb, tokens }] = await rankedOutputs(pipe, MESSAGES, { grammar, length_penalty: 1 });
  assert.ok(Math.abs(score - logProb / tokens.length) < 1e-4);
  grammar.dispose();
});

test('a model without its pipeline needs a tokenizer or a vocabulary', async () => {
  const { model, tokenizer } = await load('tiny-bart');
  const call = { ...tokenizer('a bird'), ...BEAMS, required: ['moon'] };
  await assert.rejects(enableBeamSearch(model).generate(call), { code: 'invalid-option', message: /vocabulary/ });
  const expected = (await translator.model.generate(call)).tolist();
  for (const own of [{ tokenizer }, { vocabulary: vocabularyOf({ tokenizer }) }]) {
    assert.deepEqual((await model.generate({ ...call, ...own })).tolist(), expected);
  }
});

test('the vocabulary is made once, only for text, and is freed with the pipeline', async (t) => {
  const pipe = enableBeamSearch(await loadChat());
  const made = t.mock.method(Vocabulary, 'fromTokenizerJson');
  await pipe('a', { ...BEAMS, bannedPhrases: [[5]], hotwords: [] });
  assert.equal(made.mock.callCount(), 0);
  for (const word of ['cat', 'dog']) await pipe('a', { ...BEAMS, bannedPhrases: [word] });
  assert.equal(made.mock.callCount(), 1);
  const { used } = memoryUsage();
  await pipe.dispose();
  assert.ok(memoryUsage().used < used);
});

test('a stop before the grammar is met fails with the text so far', async () => {
  const options = { ...BEAMS, return_full_text: false, max_time: 0, bad_words_ids: [chat.tokenizer.encode(' ')] };
  await assert.rejects(chat('a', { ...options, grammar: /xyz/ }), {
    code: 'no-hypothesis',
    text: 'x',
  });
  assert.deepEqual(await chat('a', { ...options, grammar: /x+/ }), [{ generated_text: 'x' }]);
});
