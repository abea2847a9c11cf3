import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, button, card, field, openFile, runShownCode, shows } from '../site.mjs';

export function testPlayground({ visit }) {
  test('a beam beats greedy search, and the controls and the shown code agree with the model', () =>
    visit('', async (page) => {
      // 0.55 × 0.4 × 0.45 × 0.55, and 0.3 × 0.7 × 0.8.
      await shows(card(page, 'Greedy'), /Misses the best.*the wind howls <end>.*5\.4%/);
      await shows(card(page, 'Beam'), /Best possible.*birds fly south <end>.*16\.8%/);
      await assertAccessible(page);

      await field(page, 'Length penalty').fill('2');
      await shows(card(page, 'Exact'), 'the rain falls softly <end>');
      assert.match(await runShownCode(page), /^the rain falls softly <end> -0\.0905/);
      await field(page, 'Beam width').press('Home');
      await shows(card(page, 'Beam'), 'the wind howls <end>');
    }));

  test('the tree is scrubbed and played by keyboard', () =>
    visit('', async (page) => {
      const labels = (state) => page.locator(`.node.${state} text:not(.value)`).allTextContents();
      await field(page, 'Step').press('Home');
      for (const step of [1, 2]) {
        await page.keyboard.press('ArrowRight');
        await shows(page.locator('.tree .now'), `step ${step}`);
      }
      assert.deepEqual(await labels('kept'), ['the', 'birds', 'wind', 'fly', 'rain']);
      assert.deepEqual(await labels('dropped'), ['rain']);
      assert.deepEqual(await labels('pruned'), ['birds', 'falls']);
      await button(page, 'Play').press('Enter');
      await shows(page.locator('.node.finished.best'), '<end>16.8%');
    }));

  test('with transitions, the tree ends at the score of the matrix search', () =>
    visit('', async (page) => {
      await field(page, 'With transitions').check();
      await shows(card(page, 'Exact'), 'det noun verb det noun');
      await shows(card(page, 'Greedy'), /Misses the best.*det adj noun/);
      const [, beam] = (await runShownCode(page)).split(' ');
      await shows(page.locator('.node.finished.best'), `noun−${(-beam).toFixed(2)}`);
      await assertAccessible(page);

      await field(page, 'Transitions').fill('-inf -inf\n0 0');
      await field(page, 'Matrix').fill('0.9 0.1\n0.4 0.6');
      await shows(card(page, 'Greedy'), 'Dead end');
      await shows(card(page, 'Beam'), /Best possible.*1 1/);
    }));

  test('a matrix is typed, dropped or opened; markup stays text and a bad cell is pointed at', () =>
    visit('', async (page) => {
      await field(page, 'Plain matrix').check();
      await field(page, 'Matrix').fill('<img src=x>;b\n0,9;0,1\n\n0,2;oops');
      await shows(page.getByRole('alert'), 'Row 4, column 2: “oops” is not a number');
      await shows(page.locator('.excerpt mark'), 'oops');

      const dataTransfer = await page.evaluateHandle(() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(['<img src=x>;b\n0,9;0,1\n\n0,2;0,8'], 'mine.csv'));
        return transfer;
      });
      await field(page, 'Matrix').dispatchEvent('drop', { dataTransfer });
      await field(page, 'Selection method').selectOption('heap');
      await shows(card(page, 'Beam'), /<img src=x> b.*72\.0%/);
      assert.equal(await page.locator('main img').count(), 0);

      const row = (step) => Array.from({ length: 300 }, (_, token) => (token === step % 300 ? 0.7 : 0.001));
      await openFile(page, 'Matrix', 'large.csv', Array.from({ length: 1000 }, (_, step) => row(step)).join('\n'));
      await shows(card(page, 'Step probabilities'), '1,000 steps × 300 tokens');
      await shows(card(page, 'Exact'), /0 1 2 3.*960 more tokens.*−356\.67/);
      assert.ok((await page.locator('main *').count()) < 3000);
    }));
}
