import { CtcDecoder } from 'beamkit';
import { type Matrix, matrixReader, rowsOf } from '../files/matrix';
import { isEmpty } from '../files/source';
import { optionsLiteral, type Program, program } from '../ui/program';
import { inPageTerms } from '../workers/controls';
import { unlessDeadEnd } from '../workers/dead-end';
import { serve } from '../workers/protocol';
import { type Alphabet, readAlphabet } from './alphabet';
import { CONTROLS, loopCode, type Methods, methodsCode, methodsFor, summarise } from './methods';
import { SAMPLE_LABELS, sampleLines } from './samples';
import type { Line, ReadRequest, ReadResult, SearchSettings } from './types';

type Recorded = { scores: Matrix; truth?: string }[];

const readScores = matrixReader('steps');

async function programFor(
  { labels, ...conventions }: Alphabet,
  recorded: Recorded,
  methods: Methods,
  search: SearchSettings,
): Promise<Program> {
  const code = await methodsCode(methods, search);
  const reading = [
    "print('Greedy', new CtcDecoder(alphabet).greedy(scores));",
    ...loopCode(methods, ['print(name, new CtcDecoder({ ...alphabet, ...options }).decode(scores)[0]);']),
  ];
  const lines = recorded.map(({ scores }) => rowsOf(scores));
  const body = `const alphabet = ${optionsLiteral(conventions, 'labels')};
${code.methods}

function print(name, { text, words }) {
  console.log(name + ':', text);
  console.log('  confidence:', words.map((word) => Math.round(100 * word.confidence)).join(' '));
}
${lines.length > 1 ? `for (const scores of lines) {\n  ${reading.join('\n  ')}\n}` : reading.join('\n')}`;
  const values = { labels, ...(lines.length > 1 ? { lines } : { scores: lines[0] }), ...code.values };
  return program(`${code.imports}import { ${['CtcDecoder', ...code.names].join(', ')} } from 'beamkit';`, values, body);
}

async function compare(alphabet: Alphabet, recorded: Recorded, search: SearchSettings): Promise<ReadResult> {
  const methods = await methodsFor(search, alphabet);
  using plain = new CtcDecoder(alphabet);
  const lines = recorded.map(
    ({ scores, truth }): Line => ({
      truth,
      unit: 'frame',
      length: scores.dims[0],
      decodings: [summarise('Greedy', plain.greedy(scores))],
    }),
  );
  for (const [name, options] of methods.options) {
    using decoder = new CtcDecoder({ ...alphabet, ...options });
    for (const [i, { scores }] of recorded.entries())
      lines[i].decodings.push(
        summarise(
          name,
          unlessDeadEnd(() => decoder.decode(scores)[0]),
        ),
      );
  }
  return {
    lines,
    weights: methods.weights,
    problem: methods.problem,
    program: await programFor(alphabet, recorded, methods, search),
  };
}

serve(async ({ from, search }: ReadRequest): Promise<ReadResult> => {
  const read: ReadResult = {};
  try {
    if (typeof from === 'string') return await compare({ labels: SAMPLE_LABELS, blank: 0 }, sampleLines(from), search);
    if (isEmpty(from.scores)) return read;
    const { preview, matrix: scores } = await readScores(from.scores);
    read.preview = preview;
    if (!scores) return read;
    const { alphabet, summary } = await readAlphabet(from, scores);
    read.alphabet = summary;
    return { ...read, ...(await compare({ ...alphabet, input: scores.kind }, [{ scores }], search)) };
  } catch (error) {
    return { ...read, problem: inPageTerms(error, CONTROLS) };
  }
});
