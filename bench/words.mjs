// What hotwords do for whisper-tiny, and required words for t5-small. Nothing is timed.
//
//   node bench/words.mjs [a folder like tests/data/words/names]
import { install } from '../scripts/install.mjs';
import { percent, wordErrorRate } from './ctc/errors.mjs';
import { printTable } from './measure.mjs';

install('tests');
const { enableBeamSearch } = await import('beamkit/transformers');
const { loadPipeline } = await import('../tests/models/support.mjs');
const { badTranslations, glossary, holds, namedClips, plain } = await import('../tests/models/words.mjs');

const transcribe = enableBeamSearch(await loadPipeline('whisper-tiny', { session_options: { intraOpNumThreads: 1 } }));
const { clips, terms, absent } = namedClips(process.argv[2]);
const lists = {
  None: undefined,
  'The terms': terms,
  'The terms and the absent names': [...terms, ...absent],
  'The absent names': absent,
};
const table = [];
for (const [name, hotwords] of Object.entries(lists)) {
  const heard = [];
  for (const { audio } of clips) heard.push((await transcribe(audio, { num_beams: 5, language: 'en', hotwords })).text);
  const found = clips.flatMap((clip, i) => clip.terms.map((term) => holds(heard[i], term)));
  table.push({
    Hotwords: name,
    'Word errors': percent(
      wordErrorRate(
        clips.map(({ text }) => ({ text: plain(text) })),
        heard.map(plain),
      ),
    ),
    'Terms found': `${found.filter(Boolean).length} of ${found.length}`,
  });
}
printTable('Hotwords on whisper-tiny, 5 beams', table);

const translate = enableBeamSearch(await loadPipeline('t5-small', { session_options: { intraOpNumThreads: 1 } }));
const asTokens = (words) => words.map((word) => translate.tokenizer.encode(word, { add_special_tokens: false }));
for (const [name, asOption] of Object.entries({ words: undefined, 'token ids': asTokens })) {
  const bad = await badTranslations(translate, asOption);
  console.log(
    `\nRequired as ${name}: ${bad.length} of ${glossary.length} translations lack a term or are padded.`,
    bad,
  );
}
