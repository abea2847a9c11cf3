import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder } from 'beamkit';
import fc from 'fast-check';
import { seededRandom } from '../../bench/random.mjs';
import { LABELS, randomWords, recordingOf } from '../../bench/spoken-text.mjs';
import { check, everySequence, fails, framesOf, LETTERS, near, range } from './helpers.mjs';

const letters = new CtcDecoder({ labels: LETTERS, blank: 0 });
const speech = new CtcDecoder({ labels: LABELS, blank: 0 });
const spans = ({ words }) => words.map(({ written, text, start, end }) => `${written}=${text} ${start}-${end}`);

test('the sum and the best path of a short input equal brute force', () => {
  const labels = ['', ' ', 'a', 'b'];
  const decoder = new CtcDecoder({ labels, blank: 0 });
  check(
    [fc.nat(), fc.constantFrom('a', 'aa', 'a b', 'A, "b"!', 'ab a', 'b-b')],
    (seed, written) => {
      const random = seededRandom(seed);
      const rows = range(6).map(() => Float32Array.from(labels, random));
      const text = written.toLowerCase().replace(/[^ab ]/g, '');
      let [total, best] = [0, { probability: 0 }];
      for (const path of everySequence(rows.length, labels.length)) {
        const printed = path.map((column, t) => (column === path[t - 1] ? '' : labels[column])).join('');
        if (printed.trim().replace(/ +/g, ' ') !== text) continue;
        const probability = path.reduce((product, column, t) => product * rows[t][column], 1);
        total += probability;
        if (probability > best.probability) best = { probability, path };
      }
      const { logProb, words } = decoder.align(rows, written);
      near(logProb, Math.log(total), 1e-8);
      const frames = best.path.map((column) => labels[column] || '_').join('');
      const expected = [...frames.matchAll(/[ab]([ab_]*[ab])?/g)].map(({ 0: word, index }) => [
        index,
        index + word.length,
      ]);
      assert.deepEqual(
        words.map(({ start, end }) => [start, end]),
        expected,
      );
    },
    25,
  );
});

test('with pieces that end words, align and an unpruned search agree on every text', () => {
  for (const labels of [
    ['', 'a', 'a</w>', 'aa</w>', '</w>'],
    ['', 'a@@', 'a', 'b', 'ab@@'],
  ]) {
    const random = seededRandom(1);
    const rows = range(4).map(() => Float32Array.from(labels, random));
    const decoder = new CtcDecoder({ labels, blank: 0 });
    const results = decoder.decode(rows, {
      beamWidth: 999,
      nBest: 999,
      beamThreshold: Infinity,
      tokenThreshold: Infinity,
    });
    assert.equal(new Set(results.map(({ text }) => text)).size, results.length);
    for (const { text, logProb } of results) near(decoder.align(rows, text).logProb, logProb, 1e-8);
  }
});

test('words are found as written, and those without labels take the frames between', () => {
  const frames = framesOf(LETTERS, [..."i'd go", '', ...' ten x in', '']);
  assert.deepEqual(spans(letters.align(frames, '\ufeff“I’d\u00a0go”\r\n10 %\u3000in. —')), [
    "“I’d=i'd 0-3",
    'go”=go 4-6',
    '10= 6-11',
    '%= 11-14',
    'in.=in 14-16',
    '—= 16-17',
  ]);
  const { text, words } = letters.align(frames, "I'd go 10 in");
  assert.equal(text, "i'd go in");
  assert.deepEqual(
    words.map((word) => word.confidence),
    [1, 1, 0, 1],
  );
});

test('a word keeps the frames of its digits', () => {
  const frames = framesOf(LETTERS, [...'the sixties b two go']);
  assert.deepEqual(spans(letters.align(frames, 'the 60s b2 go')), [
    'the=the 0-3',
    '60s=s 4-11',
    'b2=b 12-17',
    'go=go 18-20',
  ]);
});

test('labels without a delimiter still give each word, and a literal space gives one', () => {
  const labels = ['', ...'gino', 'oi', ' '];
  const frames = framesOf(labels, ['g', 'o', '', 'i', 'n']);
  const unspaced = new CtcDecoder({ labels, blank: 0, silentLabels: [' '] });
  assert.deepEqual(spans(unspaced.align(frames, 'go in')), ['go=go 0-2', 'in=in 3-5']);
  const literal = new CtcDecoder({ labels, blank: 0, wordDelimiter: null });
  assert.deepEqual(spans(literal.align(framesOf(labels, [...'go in']), 'Go in!')), ['Go in!=go in 0-5']);
});

test('a text of which almost nothing can be spelled is an error', () => {
  const frames = framesOf(LETTERS, [...'ok']);
  fails(() => letters.align(frames, 'Всё будет хорошо, ok'), 'invalid-option', /most of the text.*"Всё"/);
  fails(() => letters.align(frames, '…'), 'invalid-option', /most of the text/);
  assert.equal(letters.align(frames, 'ok 1234567890123').text, 'ok');
  assert.deepEqual(letters.align(framesOf(LETTERS, ['']), ' ').words, []);
});

/** The CTC forward algorithm as textbooks have it, where spare delimiters have no alignments. */
function forward(data, text) {
  const states = [0, ...[...text].flatMap((character) => [LABELS.indexOf(character), 0])];
  let mass = new Float64Array(states.length).fill(1, 0, 1);
  let logScale = 0;
  for (let row = 0; row < data.length; row += LABELS.length) {
    mass = mass.map((own, s) => {
      const jumped = s > 1 && states[s] !== states[s - 2] ? mass[s - 2] : 0;
      return (own + (s > 0 ? mass[s - 1] : 0) + jumped) * data[row + states[s]];
    });
    const total = mass.reduce((sum, value) => sum + value);
    mass = mass.map((value) => value / total);
    logScale += Math.log(total);
  }
  return logScale + Math.log(mass.at(-1) + mass.at(-2));
}

test("a long input's logProb is close to the forward algorithm's", () => {
  const words = randomWords(150, 1);
  // Without the last space, and with no chance for one elsewhere, no alignment has a spare space.
  const data = recordingOf(words).data.subarray(0, -3 * LABELS.length);
  for (let row = 0; row < data.length; row += LABELS.length) if (data[row + 1] < 0.5) data[row + 1] = 0;
  near(speech.align(data, words.join(' ')).logProb, forward(data, words.join(' ')), 1e-7);
});

/** Aligns the words of `written` with a recording of `heard`, and checks those that both have. */
function assertPlaced(heard, written, options) {
  const { data, spans } = recordingOf(heard.flat(), options);
  const starts = new Map(heard.map((part, at) => [part, heard.slice(0, at).flat().length]));
  const expected = written.flatMap((part) =>
    part.map((_, at) => (starts.has(part) ? spans[starts.get(part) + at] : undefined)),
  );
  const { words, logProb } = speech.align(data, written.flat().join(' '));
  assert.deepEqual(
    words.map((word) => word.written),
    written.flat(),
  );
  assert.ok(
    logProb > -Infinity && words.every((word, at) => word.start <= word.end && word.start >= (words[at - 1]?.end ?? 0)),
  );
  const astray = words.filter(
    (word, at) =>
      expected[at] && !(word.start < expected[at].end && word.end > expected[at].start && word.end - word.start < 100),
  );
  const invented = words.filter((word, at) => !expected[at] && word.text !== '');
  // At the edges of a passage that was not said, a few short words may fit other speech by chance.
  assert.ok(
    astray.length <= 2 && invented.length <= words.length / 200,
    `${astray.length} astray, ${invented.length} invented`,
  );
}

const [a, b, c, d] = [1, 2, 3, 4].map((seed) => randomWords(600, seed));

test('silence and music do not move the words', () => {
  assertPlaced([{ silence: 9000 }, a, { music: 9000 }, b, { silence: 30_000 }], [a, b]);
});

test('speech that the text lacks is passed over', () => {
  assertPlaced([c, a, d, b, [...c]], [a, b]);
  const [short, before, after] = [a, b, c].map((words) => words.slice(0, 12));
  assertPlaced([before, short, after], [short]);
});

test('text that the recording lacks gets no tokens', () => {
  assertPlaced([a, b], [c, a, d, b, [...c]]);
  const [before, missing, after] = [a, b, c].map((words) => words.slice(0, 12));
  assertPlaced([before, after], [before, missing, after]);
});

test('a passage may differ on both sides, or be missing beside a long silence', () => {
  assertPlaced([a, c, b], [a, d, b]);
  assertPlaced([a, { silence: 20_000 }, b], [a, c, d, b]);
});

test('a refrain that comes a hundred times keeps its order', () => {
  const verses = range(100).map(() => a.slice(0, 12));
  assertPlaced(verses, verses);
});

test('a model that hears too badly for anchors still places every word', () => {
  assertPlaced([a, { silence: 9000 }, b], [a, b], { misheard: 0.5 });
});

test('a long text with too few frames is an error', () => {
  fails(() => speech.align(recordingOf([{ silence: 2000 }]).data, a.join(' ')), 'no-hypothesis', /too few/);
});

test('long texts align under every convention, with a passage missing on each side', () => {
  const alphabet = LABELS.slice(2);
  const han = (letter) => String.fromCodePoint(0x4e00 + letter.charCodeAt(0));
  const plain = (word) => [...word];
  for (const { piecesOf, write = (words) => words.join(' '), ...options } of [
    { pieces: 'sentencepiece', piecesOf: (word) => plain(word).with(0, `▁${word[0]}`) },
    { pieces: 'wordend', piecesOf: (word) => plain(word).with(-1, `${word.at(-1)}</w>`) },
    { piecesOf: plain },
    { piecesOf: (word) => plain(word).map(han), write: (words) => [...words.join('')].map(han).join('') },
  ]) {
    const labels = ['', ...new Set(alphabet.flatMap((letter) => piecesOf(letter + letter)))];
    const said = [c.slice(0, 200), a, b].flat().flatMap(piecesOf);
    const data = new Float32Array(2 * said.length * labels.length).fill(1e-4);
    for (const [at, label] of said.entries()) {
      data[2 * at * labels.length + labels.indexOf(label)] = 0.99;
      data[(2 * at + 1) * labels.length] = 0.99;
    }
    const decoder = new CtcDecoder({ labels, blank: 0, ...options });
    const { text, tokenSpans, logProb } = decoder.align(data, write([...a, ...d, ...b]));
    assert.equal(text, write([...a, ...b]));
    assert.equal(tokenSpans[0].start, 2 * (said.length - tokenSpans.length));
    near(logProb, decoder.align(data, text).logProb, 1e-3);
  }
});
