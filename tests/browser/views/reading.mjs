import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { assertAccessible, button, card, field, openFile, runShownCode, shows } from '../site.mjs';
import { soundOf, writeTinyRecogniser } from '../tiny-models.mjs';

const WITH_MODEL = 'Beam + language model';
const TONES = { Greedy: 'greedy', Beam: 'beam', [WITH_MODEL]: 'exact' };
const reading = (page, method) => page.locator(`.transcripts [data-tone=${TONES[method]}] dd`);

/** "cat" or "cot", the first a little likelier. Columns: blank, c, a, o, t. */
const SCORES = '[[0,1,0,0,0],[0,0,0.55,0.45,0],[0,0,0,0,1],[1,0,0,0,0]]';
const ARPA = '\\data\\\nngram 1=4\n\n\\1-grams:\n-99 <s>\n-1 </s>\n-5 cat\n-0.1 cot\n\n\\end\\\n';

export function testReading({ visit, models }) {
  test('a language model corrects the OCR sample', () =>
    visit('speech-and-ocr', async (page) => {
      await shows(reading(page, 'Greedy'), 'entirely by the seo. I do think he hod better lecve');
      assert.deepEqual(await reading(page, 'Greedy').locator('mark').allTextContents(), ['seo.', 'hod', 'lecve']);
      await shows(reading(page, WITH_MODEL), 'he had better leave');
      const [greedy, , withModel] = (await page.locator('.tally b').allTextContents()).map(Number);
      assert.ok(withModel > greedy + 5, `${withModel} words right, against ${greedy}`);
      await assertAccessible(page);

      const preamble = `import { readFileSync } from 'node:fs';
        import { loadOcrLines } from './tests/data/ocr/load.mjs';
        const { labels, lines: [, , , { scores }] } = loadOcrLines();
        const text = readFileSync('web/src/reading/emma.txt', 'utf8');`;
      assert.ok((await runShownCode(page, preamble)).includes(await reading(page, WITH_MODEL).innerText()));
    }));

  test('own scores are decoded with own labels, text, hotwords and ARPA file', () =>
    visit('speech-and-ocr', async (page) => {
      await page.getByRole('radio', { name: 'Your scores' }).check();
      await openFile(page, 'Scores', 'scores.json', SCORES);
      await shows(page.getByRole('alert'), 'open a file of labels');
      await openFile(page, 'Labels', 'labels.txt', 'c\r\na\r\no\r\nt\r\n');
      await shows(page.getByRole('alert'), 'Enter the blank’s column, from 0 to 4');
      await field(page, 'Blank column').fill('0');
      await shows(reading(page, 'Greedy'), 'cat');
      await shows(page.getByTitle('cat: frames 0 to 2').first(), 'cat55');

      await field(page, 'Training text').fill('cot\ncot\ncot');
      await shows(reading(page, WITH_MODEL), 'cot');
      await field(page, 'Training text').fill('cat\ncat\ncat');
      await shows(reading(page, WITH_MODEL), 'cat');
      await openFile(page, 'ARPA model', 'model.arpa', ARPA.slice(0, 40));
      await shows(page.getByRole('alert'), 'The language model cannot be used');
      await openFile(page, 'ARPA model', 'model.arpa.gz', gzipSync(ARPA));
      await shows(reading(page, WITH_MODEL), 'cot');

      await shows(reading(page, 'Beam'), 'cat');
      await field(page, 'Hotwords').fill('cot');
      await shows(reading(page, 'Beam').locator('mark'), 'cot');
    }));

  test('a speech model transcribes an audio file', () =>
    visit('speech-and-ocr', async (page) => {
      writeTinyRecogniser(join(models, 'tiny-ctc'));
      await page.getByRole('radio', { name: 'Your audio' }).check();
      await field(page, 'Model').fill('/models/tiny-ctc');
      await field(page, 'Training text').fill('the cat');
      await openFile(page, 'Audio', 'notes.txt', 'no sound');
      await button(page, 'Transcribe').click();
      await shows(page.getByRole('alert'), 'notes.txt is not audio');
      await openFile(page, 'Audio', 'speech.wav', soundOf('THE|CAT'));
      await button(page, 'Transcribe').click();
      await shows(card(page, 'Transcripts'), /(THE CAT.*){3}/);
      await assertAccessible(page);
    }));
}
