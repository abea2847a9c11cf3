import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, button, card, field, shows } from '../site.mjs';
import { writeTinyModels } from '../tiny-models.mjs';

const DRAWN_STEPS = 40;

export function testTranslate(site) {
  async function steps(page) {
    writeTinyModels(site.models, ['tiny-bart']);
    await field(page, 'Text').fill('the cat sees a dog');
    await field(page, 'Model').fill('/models/tiny-bart');
    await field(page, 'Beam width').fill('3');

    // The weights' download starts and stalls.
    site.intercept = ({ url }, response) =>
      url.endsWith('.onnx') &&
      response.writeHead(200, { 'Content-Length': 2e6 }).write(Buffer.alloc(5e5)) !== undefined;
    await button(page, 'Translate').click();
    await shows(page.locator('.status'), /Downloading…1\.0 MB of \d/);
    await button(page, 'Cancel').click();
    await shows(page.getByRole('status'), 'Cancelled');

    site.intercept = ({ url }, response) => url.startsWith('/models/') && response.writeHead(404).end();
    await button(page, 'Translate').click();
    await shows(page.getByRole('alert'), 'Could not load /models/tiny-bart');

    site.intercept = undefined;
    await button(page, 'Try again').click();
    await card(page, 'Greedy').getByRole('listitem').waitFor();
    const scores = (await card(page, 'Beam').locator('b').allTextContents()).map((text) =>
      Number(text.replace('−', '-')),
    );
    assert.equal(scores.length, 3);
    assert.ok(scores[0] < 0 && scores[0] >= scores[1] && scores[1] >= scores[2], String(scores));
    const best = (await card(page, 'Beam').locator('li p').first().innerText()).trim();
    const path = await page.locator('.node.best text:not(.value)').allTextContents();
    assert.deepEqual(path, [...best.split(' '), '</s>'].slice(0, DRAWN_STEPS));
    await assertAccessible(page);
  }
  test('a download is cancelled, fails and is retried; the tree spells the best alternative', () =>
    site.visit('translate', steps, { expectedErrors: /404/ }));
}
