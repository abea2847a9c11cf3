// The material for hotwords and required words, and how outputs on it are judged.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const FOLDER = fileURLToPath(new URL('../data/words', import.meta.url));

export const glossary = JSON.parse(readFileSync(join(FOLDER, 'glossary.json'), 'utf8'));

/** Clips with their samples, the terms in them, and names that are not. It needs SoX. */
export function namedClips(folder = join(FOLDER, 'names')) {
  const { clips, distractors } = JSON.parse(readFileSync(join(folder, 'clips.json'), 'utf8'));
  const samplesOf = (file) => execFileSync('sox', [join(folder, file), '-r', '16k', '-c', '1', '-t', 'f32', '-']);
  return {
    clips: clips.map((clip) => ({ ...clip, audio: new Float32Array(Uint8Array.from(samplesOf(clip.file)).buffer) })),
    terms: [...new Set(clips.flatMap(({ terms }) => terms))],
    absent: distractors,
  };
}

/** In lower case, without punctuation. */
export const plain = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}']+/gu, ' ')
    .trim();
export const holds = (text, term) => ` ${plain(text)} `.includes(` ${plain(term)} `);

/** The translations of the glossary that lack a term, or are longer than 1.5 times the free one plus the terms. */
export async function badTranslations(translate, asOption = (terms) => terms) {
  const bad = [];
  for (const { source, required } of glossary) {
    const run = async (options) =>
      (await translate(`translate English to German: ${source}`, { num_beams: 4, max_new_tokens: 80, ...options }))[0]
        .generated_text;
    const [free, text] = [await run({}), await run({ required: asOption(required) })];
    if (!required.every((term) => holds(text, term)) || text.length > 1.5 * free.length + required.join('').length)
      bad.push(text);
  }
  return bad;
}
