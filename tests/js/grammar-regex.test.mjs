import assert from 'node:assert/strict';
import test from 'node:test';
import { Grammar } from 'beamkit';
import fc from 'fast-check';
import { check, fails, range } from './helpers.mjs';

const atom = fc.constantFrom(
  ...'abKé🙂.',
  '\\d',
  '\\w',
  '\\W',
  '\\S',
  '[^a]',
  '[a-é]',
  '[^\\Wb]',
  '\\P{Ll}',
  '\\n',
  '[]',
);
const count = fc.constantFrom('', '', '', '*', '+?', '?', '{2}', '{0,2}', '{2,}', '{1,3}');

function patternOfDepth(depth) {
  const parts = [atom, atom].map((kind) => fc.tuple(kind, count).map((pair) => pair.join('')));
  if (depth > 0) {
    const inner = patternOfDepth(depth - 1);
    parts.push(
      fc.tuple(inner, count).map(([body, times]) => `(${body})${times}`),
      fc.oneof(
        fc.constantFrom('^', '$', '\\b', '\\B'),
        fc.tuple(fc.constantFrom('=', '!'), inner).map(([kind, body]) => `(?${kind}${body})`),
      ),
    );
  }
  const sequence = fc.array(fc.oneof(...parts), { maxLength: 3 }).map((items) => items.join(''));
  return fc.array(sequence, { minLength: 1, maxLength: 2 }).map((options) => options.join('|'));
}

test('random patterns match what RegExp matches', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aabAkK\u212aéÉ🙂1 \n'), maxLength: 4 });
  let matched = 0;
  const compare = (source, flags, texts) => {
    const grammar = Grammar.regex(new RegExp(source, flags));
    const whole = new RegExp(`^(?:${source})$`, flags);
    for (const sample of texts) assert.equal(grammar.matches(sample), whole.test(sample), JSON.stringify(sample));
    matched += texts.filter((sample) => whole.test(sample)).length;
    grammar.dispose();
  };
  check(
    [patternOfDepth(3), fc.constantFrom('u', 'iu', 'su'), fc.array(text, { minLength: 40, maxLength: 40 })],
    compare,
    600,
  );
  assert.ok(matched > 2000);
});

test('classes hold the characters that RegExp says', () => {
  const chars = [...range(0x3100), 0xfeff, 0x10400, 0x10428, 0x10ffff].map((point) => String.fromCodePoint(point));
  for (const pattern of [/\s/u, /./u, /[^k-s]/iu, /[k-s]/i, /\p{Script=Greek}/iu, /\P{L}/u, /\u{10400}/iu]) {
    const grammar = Grammar.regex(pattern);
    assert.deepEqual(
      chars.filter((char) => grammar.matches(char) !== pattern.test(char)),
      [],
      String(pattern),
    );
  }
});

test('without the u flag, patterns still go by code points, and keep their older syntax', () => {
  const cases = [
    [/^🙂{2}.$/, '🙂🙂🙂'],
    ['\\d\\-{', '1-{'],
    ['[\\w-.]+', 'a-.'],
    ['\\p{Lu}', 'É'],
    [/p{L}/, 'p{L}'],
    [/a/dgy, 'a'],
  ];
  for (const [pattern, text] of cases) assert.ok(Grammar.regex(pattern).matches(text), String(pattern));
  assert.equal(Grammar.regex(/./).matches('\ud83d'), false);
});

test('repeats are counted, not unrolled', () => {
  const long = 'a'.repeat(20_000);
  for (const pattern of [/(a?){1000000000}/, /.*a{0,30000}/, /(a{1,100}){1,1000}/, /((a*)*)*/, /(\w+\s?){1,30000}/]) {
    assert.deepEqual(
      [long, `${long}\n\n`].map((text) => Grammar.regex(pattern).matches(text)),
      [true, false],
      String(pattern),
    );
  }
});

test('choices match themselves and nothing else', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab\0é🙂.'), maxLength: 3 });
  check([fc.array(text, { minLength: 1, maxLength: 40, size: 'max' }), fc.array(text)], (choices, others) => {
    const grammar = Grammar.choices(choices);
    for (const sample of [...choices, ...others]) assert.equal(grammar.matches(sample), choices.includes(sample));
    grammar.dispose();
  });
  const many = Grammar.choices(range(100_000).map((n) => `item ${n * 7}`));
  assert.deepEqual(
    ['item 699993', 'item 699994'].map((sample) => many.matches(sample)),
    [true, false],
  );
});

test('refusals name their cause', () => {
  fails(() => Grammar.regex(/(?<x>a)\k<x>/), 'unsupported', /back-reference/);
  fails(() => Grammar.regex(/(?<=a)b/), 'unsupported', /look-behind/);
  fails(() => Grammar.regex(/a/m), 'unsupported', /flag m/);
  fails(() => Grammar.regex('\\p{Leter}'), 'invalid-option', /property/);
  fails(() => Grammar.regex(1), 'invalid-option', /pattern/);
  fails(() => Grammar.regex(`${'('.repeat(101)}${')'.repeat(101)}`), 'limit', /groups/);
  fails(() => Grammar.regex('(?=a)'.repeat(101)), 'limit', /look-aheads/);
  fails(() => Grammar.regex('a'.repeat(1_000_001)), 'limit', /length/);
  fails(() => Grammar.choices(['a', '\ud83d']), 'invalid-option', /texts\[1\]/);
  const grammar = Grammar.choices(['a']);
  fails(() => grammar.matches(1), 'invalid-option', /text/);
  grammar.dispose();
  fails(() => grammar.matches('a'), 'disposed');
});
