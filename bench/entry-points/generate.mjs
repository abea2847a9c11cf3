// Each option of generate through each interface. Random rows ignore a grammar, which is its dearest case.
import { likelyLogits } from '../inputs.mjs';
import { duration, race } from '../measure.mjs';
import { orderSchema, randomPieces, randomWords } from '../text-inputs.mjs';

const BATCH = 4;

function optionsFor(kit, vocabSize) {
  const vocabulary = new kit.Vocabulary(randomPieces(vocabSize));
  const listSize = vocabSize > 1000 ? 1000 : 5;
  return {
    Plain: {},
    vocabulary: { vocabulary },
    hotwords: { vocabulary, hotwords: randomWords(listSize, 1) },
    'bannedPhrases, as strings': { vocabulary, bannedPhrases: randomWords(listSize, 2) },
    'required, three strings': { vocabulary, required: randomWords(3, 3) },
    stop: { vocabulary, stop: ['\n\n', 'User:'] },
    'grammar: a pattern': { vocabulary, grammar: /[A-Z][a-z]+( [a-z]+){8,}\./ },
    'grammar: choices': { vocabulary, grammar: kit.Grammar.choices(randomWords(listSize, 4)) },
    'grammar: a JSON Schema': { vocabulary, grammar: kit.Grammar.jsonSchema(orderSchema(3)) },
    loopGuard: { loopGuard: true },
    timestamps: { eos: vocabSize - 101, timestamps: { first: vocabSize - 100 } },
    'sampling with minP': { sampling: { seed: 1, minP: 0.05 } },
    'draft, at one beam': { beamWidth: 1, draft: {} },
  };
}

function runStepper(kit, scorer, options) {
  const stepper = new kit.BeamStepper([[]], options);
  while (!stepper.done) stepper.step(scorer(stepper.beams));
  stepper.results();
  stepper.dispose();
}

const INTERFACES = {
  generateSync: (kit, scorer, options) => kit.generateSync(scorer, options),
  generate: (kit, scorer, options) => kit.generate(async (beams) => scorer(beams), options),
  generateBatch: (kit, scorer, options) => kit.generateBatch(scorer, new Array(BATCH).fill([]), options),
  BeamStepper: runStepper,
};

export async function timeGenerateOptions(kit) {
  const table = {};
  for (const [vocabSize, interfaces] of [
    [300, ['generateSync']],
    [50_000, Object.keys(INTERFACES)],
  ]) {
    const rows = Array.from({ length: 23 }, (_, seed) => likelyLogits(1, vocabSize, seed));
    for (const [name, given] of Object.entries(optionsFor(kit, vocabSize))) {
      const options = { input: 'logits', eos: vocabSize - 1, maxTokens: 64, ...given };
      table[name] ??= { Option: name };
      for (const way of interfaces) {
        const column = `${way}, ${vocabSize.toLocaleString('en')} tokens`;
        const prompts = way === 'generateBatch' ? BATCH : 1;
        table[name][column] = '';
        if (prompts > 1 && given.draft) continue;
        let steps;
        const scorer = ({ step, count, draft }) => {
          steps = step + 1 + draft.length;
          return Array.from({ length: count + draft.length }, (_, i) => rows[(step + i) % rows.length]);
        };
        const { time } = await race({ time: () => INTERFACES[way](kit, scorer, options) }, { rounds: 3, slice: 10 });
        table[name][column] = duration(time / steps / prompts);
      }
    }
  }
  return Object.values(table);
}
