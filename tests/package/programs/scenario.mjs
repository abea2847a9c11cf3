// Exercises every area of beamkit in any runtime. The inputs come from exact arithmetic alone, because Math.exp and
// its like differ between engines.

function randomRows(seed, count, width, shape) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state + 1) / 4294967296;
  };
  return { data: Float32Array.from({ length: count * width }, () => shape(next())), dims: [count, width] };
}

const logits = (seed, count, width) => randomRows(seed, count, width, (x) => 12 * x * x * x - 4);
const TEXT = 'the cat sat\nthe cat ate the hat\na cat sat at the café\nthe hat sat\nthe café cat ate';
const ARPA =
  '\\data\\\nngram 1=4\nngram 2=1\n\n\\1-grams:\n-99 <s> -0.3\n-0.61 </s>\n-4.7e-1 é -0.12\n-1.3 <unk>\n\n\\2-grams:\n-0.2 <s> é\n\n\\end\\\n';

function matrix({ beamSearch, exactSearch, greedySearch, logSoftmax, splitBatch }) {
  const chain = { input: 'logits', transitions: logits(2, 9, 9) };
  const halves = Uint16Array.from({ length: 300 }, (_, index) => 0x3000 + ((index * 997) % 0x1800));
  const probs = randomRows(5, 8, 70, (x) => x * x);
  return [
    greedySearch(logits(1, 12, 5003), { input: 'logits' }),
    beamSearch(logits(1, 6, 5003), { input: 'logits', beamWidth: 20 }),
    beamSearch(logits(3, 10, 9), chain),
    exactSearch(logits(3, 10, 9), { ...chain, nBest: 3 }),
    beamSearch({ data: halves, dims: [3, 100], type: 'float16' }, { input: 'logits' }),
    splitBatch({ data: probs.data, dims: [2, 4, 70] }, [4, 2]).map((item) => beamSearch(item)),
    logSoftmax(logits(4, 2, 67)),
  ];
}

async function generation({ fromGenerationConfig, gatherRows, generate, generateBatch, generateSync }) {
  const scorer = ({ tokens, step }) => Array.from(tokens, (token) => logits(31 * token + step, 1, 300).data);
  const base = { input: 'logits', eos: 0, maxTokens: 8, lengthPenalty: 0.7 };
  const rules = { repetitionPenalty: 1.3, noRepeatNgramSize: 2, bias: [[[0], 2.5]], required: [[7, 8]] };
  return [
    generateSync(scorer, { ...base, ...rules, prompt: [5] }),
    generateSync(scorer, {
      ...base,
      allowed: [
        [4, 0],
        [4, 9, 0],
        [6, 0],
      ],
    }),
    generateSync(scorer, { ...base, diversity: { groups: 2, penalty: 0.5 } }),
    await generate(async (beams) => scorer(beams), { ...base, sampling: { seed: 3, temperature: 0.8, topP: 0.9 } }),
    await generateBatch(scorer, [[1], [2, 3]], { ...base, ...fromGenerationConfig({ num_beams: 3 }) }),
    gatherRows(Float32Array.of(1, 2, 3, 4), 2, [1, 1, 0]),
  ];
}

function words({ generateSync, Grammar, Vocabulary }) {
  const vocab = Object.fromEntries(
    [...'{}":,-0123456789abcehnt', 'Ġ', 'Ġcat', 'Ġthe', 'Ã', '©'].map((piece, id) => [piece, id + 1]),
  );
  const added_tokens = [{ id: 0, content: '<end>', special: true }];
  const vocabulary = Vocabulary.fromTokenizerJson({ added_tokens, decoder: { type: 'ByteLevel' }, model: { vocab } });
  const rowAfter = (token) => logits(token + 2, 1, vocabulary.size).data;
  const scorer = ({ tokens, draft }) => [...tokens, ...draft].map(rowAfter);
  const properties = { cat: { type: 'string', pattern: '^\\p{Ll}{2}$' }, n: { type: 'integer', maximum: 12 } };
  const schema = Grammar.jsonSchema({
    type: 'object',
    properties,
    required: ['cat', 'n'],
    additionalProperties: false,
  });
  const choices = Grammar.choices(['the cat', 'été']);
  const results = [
    { hotwords: ['hat', { text: 'été', weight: 9 }], bannedPhrases: ['THE'], stop: ['cat'] },
    { required: ['cat', 'ten'] },
    { grammar: /[A-E]{2}-\d{2}/i, sampling: { seed: 1, minP: 0.01 } },
    { grammar: schema },
    { grammar: choices },
    { beamWidth: 1, draft: {}, loopGuard: true },
  ].map((options) => generateSync(scorer, { input: 'logits', eos: 0, maxTokens: 24, vocabulary, ...options }));
  results.push(schema.matches('{"cat":"éa","n":3}'), vocabulary.decode([25, 27, 28]));
  for (const resource of [schema, choices, vocabulary]) resource.dispose();
  return results;
}

async function languageModels({ NgramModel }) {
  async function* chunks() {
    yield* [ARPA.slice(0, 40), ARPA.slice(40)];
  }
  const estimated = NgramModel.fromText(TEXT);
  const models = [
    estimated,
    NgramModel.fromBinary(estimated.toBinary()),
    NgramModel.fromArpa(ARPA),
    await NgramModel.fromArpaStream(chunks()),
  ];
  const results = models.map((model) => [model.score(['é', 'the', 'cat', 'café', '</s>']), model.toBinary()]);
  for (const model of models) model.dispose();
  return results;
}

function ctc({ CtcDecoder, labelOptions, NgramModel, parseLabels }) {
  const labels = ['_', ...' acefhosté'];
  const languageModel = NgramModel.fromText(TEXT);
  const decoder = new CtcDecoder({ labels, blank: 0, input: 'logits', languageModel, hotwords: ['café'] });
  const scores = logits(6, 60, labels.length);
  const stream = decoder.stream({ commitDelay: 8 });
  const results = [
    decoder.greedy(scores),
    decoder.decode(scores, { beamWidth: 30, nBest: 5 }),
    decoder.decode(scores, { grammar: /(the|a) [a-z]{3,}/, hotwords: [{ text: 'hat', weight: 4 }] }),
    decoder.align(scores, 'The 2 cats sat.'),
    [decoder.weights, decoder.canSpell('CAFÉ'), labelOptions(parseLabels('<blk> 0\r\n▁a 1\r\n'))],
    [7, 8].map((seed) => stream.push(logits(seed, 30, labels.length))),
    stream.finish(),
    decoder.tune([{ scores: logits(9, 12, labels.length), text: 'a cat' }]),
  ];
  for (const resource of [stream, decoder, languageModel]) resource.dispose();
  return results;
}

/** The first is thrown in C++ and the second by the adapter. Both must be of the class that the core exports. */
function errors({ BeamkitError, greedySearch }, { enableBeamSearch }) {
  return [() => greedySearch([[0.5, Number.NaN]]), () => enableBeamSearch({})].map((work) => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof BeamkitError)) throw error;
      return [error.name, error.code, error.message];
    }
  });
}

function bitsOf(number) {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, number);
  return view.getBigUint64(0).toString(16);
}

/** The results of both entry points as JSON, in which every fraction is spelt as its bits. */
export async function runScenario(beamkit, adapter) {
  const results = {};
  for (const [name, area] of Object.entries({ matrix, generation, words, languageModels, ctc, errors })) {
    results[name] = await area(beamkit, adapter);
  }
  return JSON.stringify(results, (_, value) => {
    if (ArrayBuffer.isView(value)) return Array.from(value);
    return typeof value === 'number' && !Object.is(value, value >>> 0) ? bitsOf(value) : value;
  });
}
