import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, button, runShownCode, shows } from '../site.mjs';

export function testSpeed({ visit }) {
  test('one button times both contenders in every case', () =>
    visit('speed', async (page) => {
      await button(page, 'Run the benchmark').press('Enter');
      page.setDefaultTimeout(120_000);
      await shows(page.locator('.badge').nth(3), /× (faster|slower)/);
      const times = await page.locator('.bars b').allTextContents();
      assert.equal(times.filter((time) => /^[\d.]+ (µs|ms|s)$/.test(time)).length, 8);
      assert.match(await runShownCode(page), /^[\d.]+ ms a call$/);
      await assertAccessible(page);
    }));
}
