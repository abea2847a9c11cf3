// A pipeline tidies the spaces of what it decodes, which could break a grammar's text or lose a stop string. So its
// texts are replaced by those that the search itself saw.
import { type Call, type GenerationConfig, type Pipeline, unsupported } from './library.js';
import { outputRows } from './output.js';
import type { Answer } from './run.js';
import { stopsOf } from './text.js';

const TEXT_KEYS = ['generated_text', 'translation_text', 'summary_text', 'text'];

type PipelineOutput = Record<string, string | { content: string }[]>;

/** For a text that was pieced together from several searches, of which only the last can have met a stop string. */
function upToStop(text: string, config: GenerationConfig): string {
  const ends = (stopsOf(config) ?? [])
    .filter((stop) => text.includes(stop))
    .map((stop) => text.lastIndexOf(stop) + (config.stop_strings ? stop.length : 0));
  return text.slice(0, Math.min(...ends));
}

/** What text generation put before the generated `text` in `whole`: the prompt, and a space that `text` leaves out. */
function promptIn(whole: string, text: string, pipe: Pipeline, tokens: bigint[]): string {
  const prompt = pipe.tokenizer.decode(tokens, { skip_special_tokens: true });
  return whole[prompt.length] === ' ' && !text.startsWith(' ') ? `${prompt} ` : prompt;
}

export function withExactTexts(
  pipe: Pipeline,
  input: unknown,
  options: Call,
  outputs: unknown,
  answers: Answer[],
): unknown {
  const flat = [outputs].flat(2) as PipelineOutput[];
  const [{ config }] = answers;
  const isPieced = pipe.task === 'automatic-speech-recognition' && answers.length > 1;
  if (isPieced && config.grammar) throw unsupported('A grammar cannot span audio in several chunks');
  const rows = answers.flatMap(({ results, prompts }) =>
    outputRows(results, config).map(({ text }, row) => ({
      text,
      prompt: prompts[Math.floor(row / config.num_return_sequences)],
    })),
  );
  const isPlainText = [input].flat().every((one) => typeof one === 'string');
  const keepsPrompt = pipe.task === 'text-generation' && isPlainText && options.return_full_text !== false;

  for (const [i, output] of flat.entries()) {
    const key = TEXT_KEYS.find((name) => name in output) as string;
    const decoded = output[key];
    const { text, prompt } = rows[i];
    if (typeof decoded !== 'string') decoded[decoded.length - 1].content = text ?? decoded[decoded.length - 1].content;
    else if (isPieced || text === undefined) output[key] = upToStop(decoded, config);
    else output[key] = keepsPrompt ? promptIn(decoded, text, pipe, prompt) + text : text;
  }
  return outputs;
}
