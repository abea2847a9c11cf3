import assert from 'node:assert/strict';
import { test } from 'node:test';
import { alerts, assertAccessible, button, card, field, followLink, openFile, shows, textsOf } from '../site.mjs';

/** What the page shows, as its code prints it. */
async function shownLines(page) {
  async function linesOf(name, element) {
    const [tokens, scores] = [
      await textsOf(element.locator('.tokens')),
      await textsOf(element.locator('b:last-child')),
    ];
    if (tokens.length === 0) return [`${name}: Dead end`];
    return tokens.map((text, i) => `${name}: ${text} ${/^-?\d+\.\d\d/.exec(scores.at(i - tokens.length))}`);
  }
  const cards = { Greedy: 'Greedy', Beam: 'The beam’s results', Exact: 'Exact' };
  return (await Promise.all(Object.entries(cards).map(([name, title]) => linesOf(name, card(page, title))))).flat();
}

export function testPlayground({ visit, runShownCode }) {
  const assertCodeAgrees = async (page) => assert.deepEqual(await runShownCode(page), await shownLines(page));

  test('a beam beats greedy search, and the controls and the shown code agree with the model', () =>
    visit('', async (page) => {
      // 0.55 × 0.4 × 0.45 × 0.55, and 0.3 × 0.7 × 0.8.
      await shows(card(page, 'Greedy'), /Misses the best.*the wind howls <end>.*5\.4%/);
      await shows(card(page, 'Beam'), /Best possible.*birds fly south <end>.*16\.8%/);
      await assertAccessible(page);

      await field(page, 'Length penalty').fill('2');
      await shows(card(page, 'Exact'), 'the rain falls softly <end>');
      assert.equal(await card(page, 'The beam’s results').getByRole('listitem').count(), 3);
      await assertCodeAgrees(page);
      await field(page, 'Beam width').press('Home');
      await shows(card(page, 'Beam'), 'the wind howls <end>');
    }));

  test('the tree is played by keyboard, and the heat map lines up with it', () =>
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

      const centres = (selector) =>
        page
          .locator(selector)
          .evaluateAll((all) =>
            all.map((one) => one.getBoundingClientRect()).map(({ x, width }) => Math.round(x + width / 2)),
          );
      assert.deepEqual(
        await centres('.heat .chosen').then((xs) => xs.sort((a, b) => a - b)),
        await centres('.node.best rect'),
      );
    }));

  test('with transitions, the tree ends at the score of the matrix search', () =>
    visit('', async (page) => {
      await field(page, 'With transitions').check();
      await shows(card(page, 'Exact'), 'det noun verb det noun');
      await shows(card(page, 'Greedy'), /Misses the best.*det adj noun/);
      const beam = (await runShownCode(page))[1].split(' ').at(-1);
      await shows(page.locator('.node.finished.best'), `noun−${-beam}`);
      await assertAccessible(page);

      await field(page, 'Transitions').fill('-inf -inf\n0 0');
      await field(page, 'Matrix').fill('0.9 0.1\n0.4 0.6');
      await shows(card(page, 'Greedy'), 'Dead end');
      await shows(card(page, 'Beam'), /Best possible.*1 1/);
      await assertCodeAgrees(page);
      await field(page, 'Beam width').fill('1');
      await shows(card(page, 'Beam'), 'Dead end');
      await assertCodeAgrees(page);
    }));

  test('transitions and start scores are matched by name, their kind is asked, and a reload or a link keeps it all', () =>
    visit('playground?preset=tagger', async (page) => {
      await field(page, 'Matrix').fill('a,b\n0.6,0.4\n0.5,0.5');
      await alerts(page, /4 rows and 4 columns, but needs one of each for the matrix’s 2 tokens/);
      await field(page, 'Transitions').fill(',b,a\nb,0.1,0.9\na,0.3,0.7');
      await alerts(page, 'Are they probabilities');
      await button(page, 'Probabilities').click();
      // 0.6 × 0.7 × 0.5, and then 0.8 × 0.4 × 0.9 × 0.5.
      await shows(card(page, 'Exact'), /a a.*−1\.56/);
      await field(page, 'Start scores').fill(',0\nb,0.8\na,0.2');
      await button(page, 'Probabilities').click();
      await shows(card(page, 'Exact'), /b a.*−1\.94/);
      await assertCodeAgrees(page);

      await page.reload();
      await shows(card(page, 'Exact'), /b a.*−1\.94/);
      await followLink(page, 'startScores');
      await shows(card(page, 'Exact'), /b a.*−1\.94/);
    }));

  test('a table with two readings is asked about, previewed and switched', () =>
    visit('playground?preset=matrix&beamWidth=1e9&selection=nonsense&matrix=%7B', async (page) => {
      await shows(card(page, 'Exact'), 'c a r t');
      await field(page, 'Matrix').fill('0,1\n0.3,0.7\n0.6,0.4\n0.1,0.9');
      await alerts(page, 'Line 1 reads 0, 1. Does it name the columns?');
      assert.equal(await card(page, 'Exact').count(), 0);
      await assertAccessible(page);
      await button(page, 'Yes, it is a header').click();
      await shows(card(page, 'Exact'), /1 0 1 prob/);
      await field(page, 'Header row').uncheck();
      await shows(card(page, 'Exact'), /1 1 0 1 prob/);
      await field(page, 'Transpose').check();
      await shows(card(page, 'Table: Matrix'), '2 steps × 4 tokens');
      assert.deepEqual(await textsOf(card(page, 'Preview: Matrix').locator('tbody tr').first().locator('td')), [
        '0',
        '0.3',
        '0.6',
        '0.1',
      ]);

      await field(page, 'Matrix').fill('a,b\n0.00099999,0');
      await shows(card(page, 'Exact'), '1.0e−3');
    }));

  test('a matrix is typed, dropped or opened; markup stays text and a bad cell is pointed at', () =>
    visit('', async (page) => {
      await field(page, 'Plain matrix').check();
      await field(page, 'Matrix').fill('<img src=x>;b\n0,9;0,1\n\n0,2;oops');
      await shows(page.getByRole('alert'), 'Line 4, column “b”: “oops” is not a number');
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
      await shows(card(page, 'Table: Matrix'), '1,000 steps × 300 tokens');
      await shows(card(page, 'Exact'), /0 1 2 3.*960 more tokens.*−356\.67/);
      assert.ok((await page.locator('main *').count()) < 3000);
      assert.match((await runShownCode(page)).at(-1), /^Exact: 0 1 2 3 .* 98 99 -356\.67$/);
      await page.reload();
      await alerts(page, '“large.csv” does not fit');
    }));
}
