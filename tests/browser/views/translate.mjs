import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { alerts, assertAccessible, button, card, field, followLink, shows, textsOf } from '../site.mjs';
import { writeTinyModels } from '../tiny-models.mjs';

const DRAWN_STEPS = 40;
const LINK = 'translate?model=/models/tiny-bart&beamWidth=3&banned=&text=the+cat+sees+a+dog';

/** Answers the requests for a file, and keeps the other weights arriving for a while after. */
const breaking = (file, answer) => (request, response) => {
  if (request.url.endsWith(file)) answer(response);
  else if (request.url.endsWith('.onnx')) {
    response.writeHead(200, { 'Content-Length': 1e6 });
    const timer = setInterval(() => response.write(Buffer.alloc(100)), 10);
    response.on('close', () => clearInterval(timer));
  } else return false;
  return true;
};
const cut = (response) =>
  response
    .writeHead(200, { 'Content-Length': 1e6 })
    .write(Buffer.alloc(5e5), () => setTimeout(() => response.destroy(), 50));

const FAILURES = [
  [
    breaking('encoder_model_quantized.onnx', (response) => response.writeHead(404).end()),
    /no 8-bit weights.*“Weights”/,
  ],
  [breaking('encoder_model_quantized.onnx', (response) => response.writeHead(503).end('Busy')), 'answered 503'],
  [breaking('encoder_model_quantized.onnx', cut), 'The download broke off'],
  [
    ({ url }, response) => url.endsWith('generation_config.json') && response.writeHead(503).end(),
    '503 for generation_config.json',
  ],
  [
    ({ url }, response) => url.includes('tokenizer') && response.writeHead(404).end(),
    'tokenizer_config.json is missing',
  ],
  [({ url }, response) => url.endsWith('.onnx') && response.end('<html>'), 'Its files are damaged'],
  [({ url }, response) => url.startsWith('/models/') && response.writeHead(404).end(), 'config.json was not found'],
];

export function testTranslate(site) {
  before(() => writeTinyModels(site.models, ['tiny-bart', 'tiny-gpt2']));
  const translations = (page, name) => textsOf(card(page, name).locator('li p'));

  async function failToLoad(page) {
    site.intercept = breaking('.onnx', (response) =>
      response.writeHead(200, { 'Content-Length': 2e6 }).write(Buffer.alloc(5e5)),
    );
    await button(page, 'Translate').dblclick();
    await shows(page.locator('.status'), /Downloading…1\.0 MB of \d/);
    await button(page, 'Cancel').click();
    await shows(page.getByRole('status'), 'Cancelled');

    await field(page, 'Model').fill('/models/tiny-gpt2');
    await button(page, 'Translate').click();
    await alerts(page, 'It is a gpt2 model, and this view needs a translation model');
    await field(page, 'Model').fill('/models/tiny-bart');

    const run = page.getByRole('button', { name: /^(Translate|Try again)$/ });
    for (const [intercept, message] of FAILURES) {
      site.intercept = intercept;
      await run.click();
      await alerts(page, message);
      assert.equal(await page.locator('.status').textContent(), '');
    }
    site.intercept = undefined;
    await button(page, 'Try again').click();
    await card(page, 'Greedy').getByRole('listitem').waitFor();
  }
  test('a load that is cancelled or fails says why, and can be tried again', () =>
    site.visit(LINK, failToLoad, { expectedErrors: /404|503|ERR_CONTENT_LENGTH_MISMATCH|network error|protobuf/ }));

  test('alternatives that spell the same text are listed once', () =>
    site.visit(LINK, async (page) => {
      // Special tokens print nothing, so every alternative has the same text.
      const tokenizer = JSON.parse(readFileSync(join(site.models, 'tiny-bart/tokenizer.json')));
      tokenizer.added_tokens = Object.entries(tokenizer.model.vocab).map(([content, id]) => ({
        id,
        content,
        special: true,
      }));
      site.intercept = ({ url }, response) =>
        url.endsWith('/tokenizer.json') && response.end(JSON.stringify(tokenizer));
      await button(page, 'Translate').click();
      await card(page, 'Greedy').getByRole('listitem').waitFor();
      assert.equal((await translations(page, 'Beam')).length, 1);
    }));

  test('alternatives are ranked, keep to required and banned words, and are marked when out of date', () =>
    site.visit(LINK, async (page) => {
      await button(page, 'Translate').click();
      await card(page, 'Greedy').getByRole('listitem').waitFor();
      const scores = (await textsOf(card(page, 'Beam').locator('b'))).map(Number);
      assert.ok(
        scores.length === 3 && scores[0] < 0 && scores[0] >= scores[1] && scores[1] >= scores[2],
        String(scores),
      );
      const words = (await translations(page, 'Beam'))[0].replace(' (cut off)', '').split(' ');
      const path = await page.locator('.node.best text:not(.value)').allTextContents();
      assert.deepEqual(path, [...words, '</s>'].slice(0, DRAWN_STEPS));

      // A mistake must not cost the loaded model.
      const requests = [];
      site.intercept = ({ url }) => void requests.push(url);
      await field(page, 'Required words').fill('zebra');
      await shows(page.locator('.outdated'), 'from before your last change');
      await assertAccessible(page);
      await button(page, 'Translate').click();
      await alerts(page, '“Required words”');

      await field(page, 'Banned words').fill('Zebra');
      await button(page, 'Translate').click();
      await alerts(page, '“zebra” is both required and banned');

      const required = ['moon', 'river', 'quiet', 'house'].find((word) => !words.includes(word));
      await field(page, 'Required words').fill(required);
      await field(page, 'Banned words').fill(words[0]);
      await button(page, 'Translate').click();
      await card(page, 'Greedy').getByRole('listitem').waitFor();
      assert.deepEqual(
        requests.filter((url) => url.startsWith('/models/')),
        [],
      );
      assert.equal(await page.locator('.outdated').count(), 0);
      const texts = (await translations(page, 'Beam')).map((text) => text.replace(' (cut off)', ''));
      for (const text of texts)
        assert.ok(text.split(' ').includes(required) && !text.split(' ').includes(words[0]), text);

      const printed = (await site.runShownCode(page)).map((line) => line.replace(/^\w+: | \S+$/g, ''));
      assert.deepEqual(printed, [(await translations(page, 'Greedy'))[0].replace(' (cut off)', ''), ...texts]);
      await followLink(page, `banned=${words[0]}`);
      assert.equal(await field(page, 'Required words').inputValue(), required);
    }));
}
