import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, NgramModel } from 'beamkit';
import { fails, framesOf, spelled } from './helpers.mjs';

/** Each line as it is typed, and its characters from left to right as python-bidi 0.6.12's get_display gives them. */
const LINES = [
  ['שלום עולם', 'םלוע םולש'],
  ['מחיר 1,250.50 שקל', 'לקש 1,250.50 ריחמ'],
  ['הנחה של 15% היום', 'םויה 15% לש החנה'],
  ['טסתי ל-New York אתמול', 'לומתא New York-ל יתסט'],
  ['תאריך 2024-01-05 בבוקר', 'רקובב 2024-01-05 ךיראת'],
  ['ראו (עמוד 12) כאן', 'ןאכ (12 דומע) ואר'],
  ['קניתי iPhone 15 Pro חדש', 'שדח iPhone 15 Pro יתינק'],
  ['טל 03 555 1234', '1234 555 03 לט'],
  ['גרסה Node (LTS) יצאה', 'האצי Node (LTS) הסרג'],
  ['مرحبا بالعالم', 'ملاعلاب ابحرم'],
  ['السعر ١٢٥ ريال', 'لاير ١٢٥ رعسلا'],
  ['بتاريخ 2024-01-05 صباحا', 'احابص 05-01-2024 خيراتب'],
  ['خصم 50% اليوم', 'مويلا %50 مصخ'],
  ['الساعة 10:30 في Google Meet.', '.Google Meet يف 10:30 ةعاسلا'],
  ['قیمت ۱۲۵۰ تومان', 'ناموت ۱۲۵۰ تمیق'],
  ['Total: 12 (net)!', 'Total: 12 (net)!'],
];
const labels = ['', '\u064e', ...new Set(LINES.flatMap(([, shown]) => [...shown]))];
const create = (options) => new CtcDecoder({ labels, blank: 0, direction: 'rtl', ...options });
const decoder = create();

test('every method gives reading order, with the frames where each word is seen', () => {
  for (const [typed, shown] of LINES) {
    const frames = spelled(labels, shown);
    const aligned = decoder.align(frames, typed);
    assert.deepEqual(
      aligned.words.map((word) => word.written),
      typed.split(' '),
    );
    for (const { text, words, tokenSpans } of [decoder.greedy(frames), decoder.decode(frames)[0], aligned]) {
      assert.equal(text, typed);
      assert.equal(tokenSpans.length, shown.length);
      for (const span of tokenSpans) assert.equal(shown[span.start / 2], span.text);
      for (const word of words.filter((word) => /^[\p{L}\p{N}]+$/u.test(word.text))) {
        assert.deepEqual([...shown.slice(word.start / 2, (word.end + 1) / 2)].sort(), [...word.text].sort());
      }
    }
  }
});

test('vowel marks may come on either side of their letters', () => {
  const typed = 'ب\u064eل\u064eم';
  for (const shown of ['م\u064eل\u064eب', 'مل\u064eب\u064e'])
    assert.equal(decoder.greedy(spelled(labels, shown)).text, typed);
});

test('a language model, hotwords and a lexicon are written in reading order', () => {
  const frames = framesOf(labels, [{ 1: 0.45, 3: 0.55 }, '2', ' ', { ם: 0.45, ל: 0.55 }, ...'ולש']);
  assert.equal(decoder.decode(frames)[0].text, 'שלול 32');
  assert.equal(create({ hotwords: ['שלום 12'] }).decode(frames)[0].text, 'שלום 12');
  assert.equal(create({ lexicon: ['שלום', '12'] }).decode(frames)[0].text, 'שלום 12');
  const languageModel = NgramModel.fromText('שלום עולם\nשלום');
  assert.match(create({ languageModel }).decode(frames)[0].text, /^שלום /);
});

test('align keeps the order of words that the labels lack', () => {
  const { words } = decoder.align(spelled(labels, 'םלוע a e םולש'), 'שלום zzz ЖЖ עולם');
  assert.deepEqual(
    words.map((word) => word.text),
    ['שלום', '', '', 'עולם'],
  );
  assert.ok(words[2].start > words[1].start && words[0].start >= words[2].end && words[1].start >= words[3].end);
});

test('an error names the row as the input has it, and what cannot run backwards is refused', () => {
  fails(() => decoder.decode(framesOf(labels, [{}, '1', '2'])), 'no-hypothesis', /row 0/);
  fails(() => decoder.stream(), 'unsupported', /rtl/);
  fails(() => create({ labels: ['', '▁a'], pieces: 'sentencepiece' }), 'unsupported', /rtl/);
});
