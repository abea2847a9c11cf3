import { CtcDecoder, NgramModel, type Transcript } from 'beamkit';
import { textOf } from '../files/source';
import { literal, shorten } from '../ui/format';
import { asProblem, serve } from '../workers/protocol';
import { rememberLast } from '../workers/remember';
import { OCR, readRecording } from './recordings';
import type { Decoding, Line, ReadRequest, ReadResult, Recording } from './types';

const MAX_DRAWN_WORDS = 200;
const lastModel = rememberLast<NgramModel>((model) => model.dispose());

const unitOf = ({ lmUnit }: ReadRequest) => (lmUnit === 'word' ? 'word' : 'character');
const hotwordsOf = ({ hotwords }: ReadRequest) =>
  hotwords
    .split(/[,;\n，、]/)
    .map((word) => word.trim())
    .filter(Boolean);

function languageModel(request: ReadRequest): Promise<NgramModel> {
  const { arpa, text } = request;
  const unit = unitOf(request);
  if (!arpa) return lastModel([text.id, unit], async () => NgramModel.fromText(await textOf(text), { unit }));
  return lastModel([arpa.id], () => {
    const bytes = new Blob([arpa.content]).stream();
    return NgramModel.fromArpaStream(
      arpa.name.endsWith('.gz') ? bytes.pipeThrough(new DecompressionStream('gzip')) : bytes,
    );
  });
}

function summarise({ text, words }: Transcript): Decoding {
  const drawn = words.slice(0, MAX_DRAWN_WORDS).map((word) => ({ ...word, text: shorten(word.text, 500) }));
  return { text, words: drawn, wordCount: words.length };
}

function codeFor(request: ReadRequest, { labels: _, ...options }: Recording['options']): string {
  const { arpa, lmUnit, beamWidth, lmWeight } = request;
  const settings = Object.entries({ ...options, lmUnit }).filter(([, value]) => literal(value) !== '[]');
  return `import { CtcDecoder, NgramModel } from 'beamkit';

// labels: one for each column. scores: the recogniser's [frames, labels] output.
const languageModel = NgramModel.${arpa ? 'fromArpa(arpa)' : `fromText(text, { unit: '${unitOf(request)}' })`};
const options = { ${settings.map(([name, value]) => `${name}: ${literal(value)}`).join(', ')} };
const decoder = new CtcDecoder({ labels, languageModel, ...options });

const greedy = decoder.greedy(scores);
const [best] = decoder.decode(scores, { beamWidth: ${beamWidth}, lmWeight: ${lmWeight}, hotwords: ${literal(hotwordsOf(request))} });
console.log(greedy.text, best.text, best.words); // each word has start, end and confidence`;
}

serve(async (request: ReadRequest): Promise<ReadResult | undefined> => {
  const { from, beamWidth, lmWeight, lmUnit } = request;
  const recording = from.kind === 'ocr' ? OCR : from.kind === 'audio' ? from.recording : await readRecording(from);
  if (!recording) return undefined;
  const options = { ...recording.options, beamWidth, hotwords: hotwordsOf(request) };

  using plain = new CtcDecoder(options);
  const lines: Line[] = recording.lines.map(({ scores, truth }) => ({
    truth,
    frames: scores.dims[scores.dims.length - 2],
    greedy: summarise(plain.greedy(scores)),
    beam: summarise(plain.decode(scores)[0]),
  }));
  const result = { lines, code: codeFor(request, recording.options) };
  try {
    using informed = new CtcDecoder({ ...options, languageModel: await languageModel(request), lmWeight, lmUnit });
    for (const [i, { scores }] of recording.lines.entries()) lines[i].model = summarise(informed.decode(scores)[0]);
    return result;
  } catch (error) {
    return { ...result, modelProblem: `The language model cannot be used: ${asProblem(error).message}` };
  }
});
