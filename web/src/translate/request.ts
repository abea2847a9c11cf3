import { type ModelChoice, pipelineCode } from '../models/choice';
import { phrasesIn } from '../ui/format';
import { literal, optionsLiteral } from '../ui/program';

const MAX_TOKENS = 128;

export interface TranslateRequest extends ModelChoice {
  /** What T5 must be told. Models of one language pair need none. */
  instruction: string;
  text: string;
  required: string;
  banned: string;
  beamWidth: number;
  lengthPenalty: number;
}

export const takesInstruction = ({ model }: ModelChoice) => /t5/i.test(model);
export const inputOf = (request: TranslateRequest) =>
  takesInstruction(request) ? `${request.instruction.trim()} ${request.text}` : request.text;

export const optionsOf = ({ lengthPenalty }: TranslateRequest) => ({
  max_new_tokens: MAX_TOKENS,
  length_penalty: lengthPenalty,
});

export function rulesOf({ beamWidth, required, banned }: TranslateRequest) {
  const lists = Object.entries({ required: phrasesIn(required), bannedPhrases: phrasesIn(banned) });
  return { num_beams: beamWidth, ...Object.fromEntries(lists.filter(([, phrases]) => phrases.length > 0)) };
}

export const codeFor = (request: TranslateRequest) => `import { pipeline } from '@huggingface/transformers';
import { rankedOutputs } from 'beamkit/transformers';

const translator = ${pipelineCode('translation', request)};
const input = ${literal(inputOf(request))};
const options = ${optionsLiteral(optionsOf(request))};

const [greedy] = await rankedOutputs(translator, input, { ...options, num_beams: 1 });
console.log('Greedy:', greedy.text, greedy.score.toFixed(2));

const outputs = await rankedOutputs(translator, input, ${optionsLiteral(rulesOf(request), '...options')});
const seen = new Set(); // different tokens can spell the same text
for (const { text, score } of outputs) {
  if (!seen.has(text)) console.log('Beam:', text, score.toFixed(2));
  seen.add(text);
}`;
