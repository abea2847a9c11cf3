import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, button, shows } from '../site.mjs';

export function testSpeed({ visit, runShownCode }) {
  test('one button times both contenders in every case', () =>
    visit('speed', async (page) => {
      await button(page, 'Run the benchmark').dblclick();
      page.setDefaultTimeout(120_000);
      await shows(page.locator('.badge').nth(3), /× (faster|slower)/);
      const times = await page.locator('.bars b').allTextContents();
      assert.equal(times.filter((time) => /^[\d.]+ (µs|ms|s)$/.test(time)).length, 8);
      const printed = (await runShownCode(page)).map(
        (line) => /^(.*): beamkit [\d.]+ ms, plain JavaScript [\d.]+ ms$/.exec(line)[1],
      );
      assert.deepEqual(printed, await page.locator('.halves h2').allTextContents());
      await assertAccessible(page);
    }));
}
