// The demo's matrix reader, on files as people save them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { install } from '../../scripts/install.mjs';
import { root } from '../../scripts/run.mjs';

install('web');
const entryPoints = ['web/src/files/matrix.ts'];
const bundle = await build({ absWorkingDir: root, entryPoints, bundle: true, format: 'esm', write: false });
const reader = await import(`data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`);

const read = (content, layout, role = 'steps') => reader.readMatrix({ name: 'file', content, layout }, role);

async function matrixOf(text, layout) {
  const { matrix, preview } = await read(text, layout);
  assert.equal(preview.problem, undefined);
  return matrix;
}

const VALUES = Float32Array.of(0.5, 0.25, 0.25, 0, 0.75, 0.25);

const LABELLED = {
  CSV: 'a,b,c\n0.5,0.25,0.25\n0,0.75,0.25\n',
  'spaces after commas': 'a, b, c\n0.5, 0.25, 0.25\n0, 0.75, 0.25',
  'semicolons and decimal commas': 'sep=;\r\na;b;c\r\n0,5;0,25;0,25\r\n0;0,75;0,25\r\n',
  'quoted decimal commas': 'a,b,c\n"0,5","0,25","0,25"\n0,"0,75","0,25"',
  'a title, margins and percentages': '\tRun 7\t\t\t\n\n\ta\tb\tc\t\n\t50%\t25%\t25%\t\n\t0%\t75%\t25%\t',
  'a row of groups': 'p,p,p\na,b,c\n0.5,0.25,0.25\n0,0.75,0.25',
  'dates from pandas': ',a,b,c\n2024-01-01,0.5,0.25,0.25\n2024-01-02,0.0,0.75,0.25',
  'row names from R': '"a" "b" "c"\n"x" 0.5 0.25 0.25\n"y" 0 0.75 0.25',
  'row names with numbers': 'name,a,b,c\nstep 1,0.5,0.25,0.25\nstep 2,0.0,0.75,0.25',
  'savetxt with a header and footer': '# a,b,c\n5.0e-01,2.5e-01,2.5e-01\n0.0e+00,7.5e-01,2.5e-01\n# end',
  'JSON with labels': '```json\n{"labels": ["a","b","c"], "probs": [[0.5,0.25,0.25],[0,0.75,0.25],]}\n```',
  'JSON records': '[{"a":0.5,"b":0.25,"c":0.25},{"c":0.25,"b":0.75,"a":0}]',
  'JSON lines': '{"a":0.5,"b":0.25,"c":0.25}\n{"a":0,"b":0.75,"c":0.25}\n',
  'split JSON': '{"columns":["a","b","c"],"index":[0,1],"data":[[0.5,0.25,0.25],[0,0.75,0.25]]}',
};
const UNLABELLED = {
  savetxt: '5.0e-01 2.5e-01 2.5e-01\n0.0e+00 7.5e-01 2.5e-01\n',
  'spaces and decimal commas': '0,5 0,25 0,25\n0 0,75 0,25',
  'a batch of one': '[[[0.5,0.25,0.25],[0,0.75,0.25]]]',
  'a tensor': '{"dims":[1,2,3],"data":[0.5,0.25,0.25,0,0.75,0.25]}',
};

for (const [name, text] of Object.entries({ ...LABELLED, ...UNLABELLED })) {
  test(`reads ${name}`, async () => {
    const { data, dims, labels } = await matrixOf(text);
    assert.deepEqual([data, dims, labels], [VALUES, [2, 3], name in LABELLED ? ['a', 'b', 'c'] : undefined]);
  });
}

/** Each has a question, and the answer that gives VALUES. */
const AMBIGUOUS = [
  ['0,1,2\n0.5,0.25,0.25\n0.0,0.75,0.25', /Line 1 reads 0, 1, 2/, 'Yes, it is a header'],
  ['# a b c\n0.5 0.25 0.25\n0 0.75 0.25', /Line 1 reads a, b, c/, 'Yes, it is a header'],
  [',a,b,c\n0,0.5,0.25,0.25\n1,0.0,0.75,0.25', /Column 1 has no name/, 'No, it labels the rows'],
  ['7,0.5,0.25,0.25\n3,0.0,0.75,0.25', /Column 1/, 'No, it labels the rows'],
  ['t,a,b,c\n0.0,0.5,0.25,0.25\n0.02,0.0,0.75,0.25', /Column 1 \(“t”\)/, 'No, it labels the rows'],
  ['a,b,c,Time (s)\n0.5,0.25,0.25,0.1\n0,0.75,0.25,0.2', /Column 4.*a time/, 'No, leave it out'],
  ['a,b,c,note\n0.5,0.25,0.25,checked\n0,0.75,0.25,', /Column 4.*holds text/, 'No, leave it out'],
  ['a,b,c\n0.5,0.25,0.25\n,,\n0,0.75,0.25', /Line 3 has no scores/, 'No, leave it out'],
  [',,\n0.5,0.25,0.25\n0,0.75,0.25', /Line 1 has no scores/, 'No, leave it out'],
  ['nan nan nan\n0.5 0.25 0.25\n0 0.75 0.25', /Line 1 has no scores/, 'No, leave it out'],
  [',a,b,c\nx,0.5,0.25,0.25\ny,0,0.75,0.25\nTotal,0.5,1,0.5', /Line 4 looks like a summary/, 'No, leave it out'],
  ['0.5,0\n0.25,0.75\n0.25,0.25', /Each column adds up to 1/, 'Yes, transpose it'],
  ['{"a":{"0":0.5,"1":0},"b":{"0":0.25,"1":0.75},"c":{"0":0.25,"1":0.25}}', /Which are the tokens/, 'a, b, c'],
  ['{"9":{"a":0.5,"b":0.25,"c":0.25},"2":{"a":0,"b":0.75,"c":0.25}}', /Which are the tokens/, 'a, b, c'],
  [
    '{"schema":{"fields":[]},"data":[{"index":0,"a":0.5,"b":0.25,"c":0.25},{"index":1,"a":0,"b":0.75,"c":0.25}]}',
    /“index”/,
    'No, it labels the rows',
  ],
];
for (const [text, question, answer] of AMBIGUOUS) {
  test(`asks about ${JSON.stringify(text)}`, async () => {
    const { matrix, preview } = await read(text);
    assert.equal(matrix, undefined);
    assert.match(preview.problem.message, question);
    const { data, dims } = await matrixOf(text, preview.problem.answers.find(({ label }) => label === answer).change);
    assert.deepEqual([data, dims], [VALUES, [2, 3]]);
  });
}

test('the index and the numbered columns that pandas writes are names', async () => {
  const { dims, labels, stepNames } = await matrixOf(',0,1\n0,0.5,0.5\n1,0.0,1.0\n2,0.25,0.75');
  assert.deepEqual(
    [dims, labels, stepNames],
    [
      [3, 2],
      ['0', '1'],
      ['0', '1', '2'],
    ],
  );
});

test('times beside logits are noticed without a name', async () => {
  assert.match((await read('0.00 -2.5 4.1\n0.02 3.5 -1.2\n0.04 -7.5 2.2')).preview.problem.message, /Column 1 rises/);
});

test('an empty label is a token, and JSON keys keep their order', async () => {
  for (const labels of [
    ['', ' ', 'a'],
    ['[PAD]', '|', '7'],
  ]) {
    assert.deepEqual((await matrixOf(`${labels}\n0.5,0.25,0.25\n0,0.75,0.25`)).labels, labels);
  }
  assert.deepEqual((await matrixOf('[{"_":0.5,"1":0.25,"0":0.25}]')).labels, ['_', '1', '0']);
});

test('what is left out is named', async () => {
  const { preview } = await read('Run 7\n\na,b,c,\n0.5,0.25,0.25,');
  assert.deepEqual(preview.notes, ['Left out as a title or comment: line 1.', 'Left out: 1 empty column at the edge.']);
});

test('the kind of the numbers is taken only where it is plain', async () => {
  const kinds = {
    '0.2 0.9': 'probs',
    '-inf 0': 'logProbs',
    '[[-Infinity, 0]]': 'logProbs',
    '-2.5 4.5': 'logits',
    '20.5 80.5': undefined,
    '-3.5 -8.5': undefined,
  };
  for (const [text, kind] of Object.entries(kinds)) assert.equal((await read(text)).matrix?.kind, kind, text);
  assert.equal((await read('0.2 0.8', {}, 'added')).matrix, undefined);
  assert.equal((await read('-0.2 0.8', {}, 'added')).matrix.kind, 'scores');
});

const REFUSED = [
  ['0.5,x\n0.5,0.5', /Line 1, column 2: “x” is not a number/],
  [',a,b\nx,0.5,0.5\n\ny,0.5,', /Line 4, column “b”: the cell is empty/],
  ['"a\nb",c\n0.5,0.5\n0.5,x', /Line 4, column “c”/],
  ['a,b\n0.5,nan\n0.5,nan', /Line 2, column “b”: “nan” is not a number/],
  ['0.5,0.5\n0.5,0.25,0.25', /Line 2, column 3: the row has 3 values, but the first row has 2/],
  ['a,b\n0.5,0.25,0.25', /Line 2, column 3: the row has 3 values, but the header has 2/],
  ['[[0.5, 0.5], [1]]', /Row 2, column 2: the row has 1 value/],
  ['[["a", "b"], [0.5, null]]', /Row 2, column “b”: the value is null/],
  ['0.5,-2.5', /Line 1, column 2: “-2.5” is not from 0 to 1/],
  ['0.5;1,234', /decimal comma or a thousands mark/],
  ['a,b\n0.5,0.5\n"0.5,0.5', /Line 3 has a quotation mark/],
  ['[[0.5, 0.5]', /not valid JSON/],
  ['a,b,c', /There are no numbers/],
];
for (const [text, message] of REFUSED) {
  test(`refuses ${JSON.stringify(text)}`, async () => {
    const { matrix, preview } = await read(text, { kind: 'probs' });
    assert.equal(matrix, undefined);
    assert.match(preview.problem.message, message);
  });
}
