import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { assertSameList } from './compare.mjs';
import { loadPipeline, recordedCalls } from './support.mjs';

for (const [name, inputCount] of Object.entries({ 't5-small': 50, distilgpt2: 40 })) {
  describe(`${name} in Transformers.js`, () => {
    const calls = recordedCalls(name, 'plain');
    let pipe;
    before(async () => {
      pipe = enableBeamSearch(await loadPipeline(name));
      pipe.tokenizer.pad_token_id ??= pipe.tokenizer.eos_token_id;
    });
    after(() => pipe.dispose());

    test(`gives Python's 4-best lists on ${inputCount} inputs`, async () => {
      assert.equal(calls.length, inputCount);
      for (const call of calls) assertSameList(await rankedOutputs(pipe, call.input, call.options), call);
    });

    test('follows the rules as Python does, alone and ahead of a logits processor', async () => {
      for (const [i, call] of recordedCalls(name, 'rules').entries()) {
        const inJavaScript = i % 3 === 0;
        const options = { ...call.options, logits_processor: inJavaScript ? [(_, scores) => scores] : null };
        assertSameList(await rankedOutputs(pipe, call.input, options), call);
      }
    });

    test("gives each input of a padded batch Python's list for it alone", async () => {
      const batch = calls.slice(8, 12);
      const inputs = batch.map(({ input }) => input);
      const outputs = await pipe(inputs, { ...batch[0].options, return_full_text: false });
      const decode = ({ tokens }) => pipe.tokenizer.decode(tokens, { skip_special_tokens: true });
      assert.deepEqual(
        outputs.flat().map((output) => output.generated_text),
        batch.flatMap(({ hypotheses }) => hypotheses.map(decode)),
      );
    });
  });
}
