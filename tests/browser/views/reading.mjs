import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  alerts,
  assertAccessible,
  button,
  card,
  field,
  followLink,
  openFile,
  settled,
  shows,
  textsOf,
} from '../site.mjs';
import { soundOf, writeTinyRecogniser } from '../tiny-models.mjs';

const WITH_MODEL = 'Beam + language model';
const reading = (page, method) =>
  page.locator('.transcripts > div', { has: page.getByText(method, { exact: true }) }).locator('dd');

/** "cat" or "cot", the first a little likelier. Columns: blank, c, a, o, t. */
const SCORES = '[[0,1,0,0,0],[0,0,0.55,0.45,0],[0,0,0,0,1],[1,0,0,0,0]]';
const ARPA = '\\data\\\nngram 1=4\n\n\\1-grams:\n-99 <s>\n-1 </s>\n-5 cat\n-0.1 cot\n\n\\end\\\n';

/** The readings of the line that the page shows, as its code prints them. */
async function shownLines(page) {
  await settled(page);
  const lines = [];
  for (const row of await page.locator('.timeline ol').all()) {
    const method = await row.getAttribute('aria-label');
    lines.push(`${method}: ${await reading(page, method).textContent()}`);
    if (!lines.at(-1).endsWith('Nothing fits'))
      lines.push(`  confidence: ${(await textsOf(row.locator('small'))).join(' ')}`);
  }
  return lines;
}

export function testReading({ visit, folder, models, runShownCode }) {
  const assertCodeAgrees = async (page) => assert.deepEqual(await runShownCode(page), await shownLines(page));

  test('a language model corrects the prose, and is credited with no more than its own gain', () =>
    visit('speech-and-ocr', async (page) => {
      await shows(reading(page, 'Greedy'), 'entirely by the seo. I do think he hod better lecve');
      assert.deepEqual(await textsOf(reading(page, 'Greedy').locator('mark')), ['seo.', 'hod', 'lecve']);
      await shows(reading(page, WITH_MODEL), 'he had better leave');
      const [greedy, , , withModel] = (await textsOf(page.locator('.tally b'))).map(Number);
      assert.ok(withModel > greedy + 5, `${withModel} words right, against ${greedy}`);
      await assertAccessible(page);
      assert.ok((await runShownCode(page)).join('\n').includes((await shownLines(page)).join('\n')));

      const doubted = await textsOf(reading(page, 'Greedy').locator('.doubtful'));
      assert.ok(doubted.includes('lecve') && !doubted.includes('think'), String(doubted));
      await field(page, 'Doubt below, in %').fill('0');
      await reading(page, 'Greedy').locator('.doubtful').first().waitFor({ state: 'detached' });

      await field(page, 'Weight').fill('0');
      await card(page, WITH_MODEL).waitFor({ state: 'detached' });
      assert.ok(await card(page, 'Beam + bonuses').isVisible());
      await field(page, 'Training text').fill('other words');
      await page.getByText('“Emma”').waitFor({ state: 'detached' });
      await button(page, 'Reset: Training text').click();
      await page.getByText('“Emma”').waitFor();
    }));

  test('an edited pattern mends fields, and a link restores it', () =>
    visit('speech-and-ocr?input=fields', async (page) => {
      const mended = page.locator('.readings td:nth-child(4) .reading');
      await shows(page.locator('.readings tr'), /\$125\.11\s*S1Z5\.11.*\$125\.11/);
      await assertAccessible(page);

      await field(page, 'Plates').check();
      await field(page, 'Pattern').fill('[A-Z');
      await alerts(page, 'Unterminated character class');
      await field(page, 'Pattern').fill('/[A-Z]{3}-\\d{3}/');
      await followLink(page, 'plates=%2F');
      await shows(mended.first(), /^[A-Z]{3}-\d{3}$/);
      const printed = (await runShownCode(page))
        .filter((line) => !line.startsWith(' '))
        .map((line) => line.split(': ')[1]);
      assert.deepEqual(printed, await textsOf(page.locator('.reading')));
    }));

  test('own scores are decoded with own labels, text, hotwords, pattern and ARPA file', () =>
    visit('speech-and-ocr?input=files', async (page) => {
      await openFile(page, 'Scores', 'scores.json', SCORES);
      await alerts(page, 'give their “Labels”');
      await openFile(page, 'Labels', 'labels.txt', 'c\r\na\r\no\r\nt\r\n');
      await alerts(page, 'The list has 4 labels, and the scores have 5 columns');
      await button(page, 'The blank, in the first column').click();
      await shows(reading(page, 'Greedy'), 'cat');
      await page.getByTitle('cat: frames 0 to 2').first().waitFor();
      await shows(card(page, 'Language model'), '“Emma” does not suit these labels');
      assert.equal(await page.getByRole('alert').count(), 0);

      await field(page, 'Training text').fill('cot\ncot\ncot');
      await shows(reading(page, WITH_MODEL), 'cot');
      await field(page, 'Training text').fill('cat\ncat\ncat');
      await shows(reading(page, WITH_MODEL), 'cat');
      await openFile(page, 'ARPA model', 'model.arpa', ARPA.slice(0, 40));
      await alerts(page, /./);
      await openFile(page, 'ARPA model', 'model.arpa.gz', gzipSync(ARPA));
      await shows(reading(page, WITH_MODEL), 'cot');

      await shows(reading(page, 'Beam'), 'cat');
      await field(page, 'Hotwords').fill('dog');
      await alerts(page, /cannot spell.*“Hotwords”.*dog/);
      await field(page, 'Hotwords').fill('cot');
      await shows(reading(page, 'Beam').locator('mark'), 'cot');
      await field(page, 'Pattern').fill('taco');
      await shows(reading(page, 'Beam + pattern'), 'Nothing fits');
      writeFileSync(join(folder, 'model.arpa.gz'), gzipSync(ARPA));
      await assertCodeAgrees(page);
      await assertAccessible(page);
    }));

  test('the logits and vocab.json of a wav2vec2 model need no settings', () =>
    visit('speech-and-ocr?input=files', async (page) => {
      const labels = ['<pad>', '<s>', '</s>', '<unk>', '|', 'E', 'T', 'A'];
      const rows = [...'AT|TEA']
        .flatMap((label) => [label, '<pad>'])
        .map((heard, frame) => labels.map((label, i) => (label === heard ? 9.5 : -3.5 + Math.sin(7 * frame + i))));
      await openFile(page, 'Scores', 'logits.csv', rows.join('\n'));
      await openFile(
        page,
        'Labels',
        'vocab.json',
        JSON.stringify(Object.fromEntries(labels.map((label, i) => [label, i]))),
      );
      await shows(reading(page, 'Beam'), /^AT TEA$/);
      await assertCodeAgrees(page);
    }));

  test('a speech model transcribes a clip, with times in seconds, and results follow the controls or are marked', () =>
    visit('speech-and-ocr?input=audio&model=/models/tiny-ctc', async (page) => {
      writeTinyRecogniser(join(models, 'tiny-ctc'));
      async function transcribe(name, content) {
        await openFile(page, 'Audio', name, content);
        await page.getByText(name, { exact: true }).waitFor();
        await button(page, 'Transcribe').click();
      }
      await field(page, 'Training text').fill('the cat');
      await transcribe('notes.txt', 'no sound');
      await alerts(page, 'notes.txt is not audio');
      await transcribe('click.wav', soundOf('', 160));
      await alerts(page, 'click.wav lasts 10 ms, which is too short');
      await transcribe('speech.wav', soundOf('THE|CAT'));
      await shows(card(page, 'Transcripts'), /(THE CAT.*){4}/);
      await page.getByTitle('CAT: 0.16 to 0.26 s').first().waitFor();
      await field(page, 'Pattern').fill('THE HAT');
      await shows(reading(page, 'Beam + pattern'), 'THE HAT');
      await assertCodeAgrees(page);

      await openFile(page, 'Audio', 'other.wav', soundOf('THE|ACE'));
      await shows(page.locator('.outdated'), 'Press “Transcribe”');
      await assertAccessible(page);
      await button(page, 'Transcribe').click();
      await shows(reading(page, 'Greedy'), 'THE ACE');
      assert.equal(await page.locator('.outdated').count(), 0);
    }));
}
