// The demo's matrix reader, on files as people save them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { install } from '../../scripts/install.mjs';
import { root } from '../../scripts/run.mjs';

install('web');
const entryPoints = ['web/src/files/matrix.ts'];
const bundle = await build({ absWorkingDir: root, entryPoints, bundle: true, format: 'esm', write: false });
const { readMatrix } = await import(`data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`);

const VALUES = Float32Array.of(0.5, 0.25, 0.25, 0, 0.75, 0.25);

const LABELLED = {
  CSV: 'a,b,c\n0.5,0.25,0.25\n0,0.75,0.25\n',
  'spaces after commas': 'a, b, c\n0.5, 0.25, 0.25\n0, 0.75, 0.25',
  'semicolons and decimal commas': 'sep=;\r\na;b;c\r\n0,5;0,25;0,25\r\n;;\r\n0;0,75;0,25\r\n',
  'quoted decimal commas': 'a,b,c\n"0,5","0,25","0,25"\n0,"0,75","0,25"',
  'a title, margins and percentages': '\tRun 7\t\t\t\n\n\ta\tb\tc\t\n\t50%\t25%\t25%\t\n\t0%\t75%\t25%\t',
  'a row of units': 'a,b,c\n-,-,-\n0.5,0.25,0.25\n0,0.75,0.25',
  'an index from pandas': ',a,b,c\n0,0.5,0.25,0.25\n1,0.0,0.75,0.25',
  'row names from R': '"a" "b" "c"\n"x" 0.5 0.25 0.25\n"y" 0 0.75 0.25',
  'row names with numbers': 'name,a,b,c\nstep 1,0.5,0.25,0.25\nstep 2,0.0,0.75,0.25',
  'columns of steps and notes': 'a,b,c,Step,note\n0.5,0.25,0.25,1,checked\n0,0.75,0.25,2,',
  'savetxt with a header and footer': '# a b c\n5.0e-01 2.5e-01 2.5e-01\n0.0e+00 7.5e-01 2.5e-01\n# end',
  'JSON with labels': '```json\n{"labels": ["a","b","c"], "probs": [[0.5,0.25,0.25],[0,0.75,0.25],]}\n```',
  'JSON records': '[{"a":0.5,"b":0.25,"c":0.25},{"c":0.25,"b":0.75,"a":0}]',
  'JSON columns': '{"a":{"0":0.5,"1":0},"b":{"0":0.25,"1":0.75},"c":{"0":0.25,"1":0.25}}',
  'split JSON': '{"columns":["a","b","c"],"index":[0,1],"data":[[0.5,0.25,0.25],[0,0.75,0.25]]}',
};
const UNLABELLED = {
  savetxt: '5.0e-01 2.5e-01 2.5e-01\n0.0e+00 7.5e-01 2.5e-01\n',
  'spaces and decimal commas': '0,5 0,25 0,25\n0 0,75 0,25',
  'a batch of one': '[[[0.5,0.25,0.25],[0,0.75,0.25]]]',
  'a tensor': '{"dims":[1,2,3],"data":[0.5,0.25,0.25,0,0.75,0.25]}',
};

for (const [name, text] of Object.entries({ ...LABELLED, ...UNLABELLED })) {
  test(`reads ${name}`, () => {
    const { data, dims, labels } = readMatrix(text, 'probs');
    assert.deepEqual(
      { data, dims, labels },
      { data: VALUES, dims: [2, 3], labels: name in LABELLED ? ['a', 'b', 'c'] : undefined },
    );
  });
}

test('numbered columns are a header, and an empty label is a token', () => {
  for (const labels of [
    ['0', '1', '2'],
    ['', ' ', 'a'],
    ['[PAD]', '|', '7'],
  ]) {
    const matrix = readMatrix(`${labels}\n0.5,0.25,0.25\n0,0.75,0.25`, 'logits');
    assert.deepEqual([matrix.labels, matrix.data], [labels, VALUES]);
  }
});

test('impossible tokens are read as NumPy and Python write them', () => {
  for (const text of ['-inf 0', '[[-Infinity, 0]]'])
    assert.deepEqual([...readMatrix(text, 'logProbs').data], [-Infinity, 0]);
});

const REFUSED = [
  ['0.5,x\n0.5,0.5', /Row 1, column 2: “x” is not a number/],
  ['1,x\n0,1', /Row 1, column 2: “x” is not a number/],
  [',a,b\nx,0.5,0.5\n\ny,0.5,', /Row 4, column 3: the cell is empty/],
  ['a,b\n0.5,nan\n0.5,nan', /Row 2, column 2: “nan” is not a number/],
  ['0.5,0.5\n0.5,0.25,0.25', /Row 2, column 3: the row has 3 values, but the first row has 2/],
  ['[[0.5, 0.5], [1]]', /Row 2, column 2: the row has 1 value/],
  ['0.5,-2.5', /Row 1, column 2: “-2.5” is not from 0 to 1/],
  ['0.5;1,234', /decimal comma or a thousands mark/],
  ['[[0.5, 0.5]', /not valid JSON/],
  ['a,b,c', /There are no numbers/],
];
for (const [text, message] of REFUSED) {
  test(`refuses ${JSON.stringify(text)}`, () => assert.throws(() => readMatrix(text, 'probs'), message));
}
