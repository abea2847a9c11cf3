import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { alerts, assertAccessible, button, card, field, followLink, shows } from '../site.mjs';
import { writeTinyChat } from '../tiny-models.mjs';

const SCHEMA = {
  type: 'object',
  properties: { size: { enum: ['S', 'M'] }, count: { type: 'integer', minimum: 3, maximum: 7 } },
  required: ['size', 'count'],
  additionalProperties: false,
};

export function testChat({ visit, models, runShownCode }) {
  test('a model that writes nonsense fills an edited schema, which is checked as it is typed', () =>
    visit('json?model=/models/tiny-chat&prompt=Order', async (page) => {
      writeTinyChat(join(models, 'tiny-chat'));
      await field(page, 'JSON Schema').fill('{\n"type": object }');
      await alerts(page, /not valid JSON.*line 2/);
      await field(page, 'JSON Schema').fill('{ "type": "text" }');
      await alerts(page, '#/type');

      await field(page, 'JSON Schema').fill(JSON.stringify(SCHEMA));
      await followLink(page, 'count');
      await button(page, 'Fill the schema').click();
      await shows(card(page, 'With the schema'), 'Fits the schema');
      await shows(card(page, 'On its own'), 'Not JSON');
      const [free, guided] = await page.locator('.answer').allTextContents();
      assert.match(JSON.stringify(JSON.parse(guided)), /^\{"size":"[SM]","count":[3-7]\}$/);
      assert.equal((await runShownCode(page)).join('\n'), `On its own: ${free}\nWith the schema: ${guided}`);
      await assertAccessible(page);
    }));
}
