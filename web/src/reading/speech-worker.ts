import { AutoFeatureExtractor, AutoModelForCTC, AutoTokenizer } from '@huggingface/transformers';
import { type Download, loadModel, type ModelChoice } from '../models/load';
import { serve } from '../workers/protocol';
import { rememberLast } from '../workers/remember';
import { type Recording, silentAmong } from './types';

export interface SpeechRequest {
  model: ModelChoice;
  samples: Float32Array;
}
export type SpeechProgress = { download?: Download };

const load = (choice: ModelChoice, report: (progress: SpeechProgress) => void) =>
  loadModel(choice, report, async (name, options) => ({
    model: await AutoModelForCTC.from_pretrained(name, options),
    extractor: await AutoFeatureExtractor.from_pretrained(name),
    tokenizer: await AutoTokenizer.from_pretrained(name),
  }));
const lastRecogniser = rememberLast<Awaited<ReturnType<typeof load>>>(({ model }) => model.dispose());

serve(async (request: SpeechRequest, report: (progress: SpeechProgress) => void): Promise<Recording> => {
  const { model, extractor, tokenizer } = await lastRecogniser([request.model], () => load(request.model, report));
  report({});
  const { data, dims } = (await model(await extractor(request.samples))).logits;
  const labelOf = new Map([...tokenizer.get_vocab()].map(([label, column]) => [column, label]));
  const labels = Array.from({ length: dims[2] }, (_, column) => labelOf.get(column) ?? '<unk>');
  // In transformers, a CTC model's blank is its padding token.
  const blank = tokenizer.pad_token_id;
  const words = labels.includes('|')
    ? { wordDelimiter: '|' }
    : labels.some((label) => label.startsWith('▁'))
      ? { pieces: 'sentencepiece' as const }
      : {};
  const silentLabels = silentAmong(labels.toSpliced(blank, 1));
  return { options: { labels, blank, input: 'logits', silentLabels, ...words }, lines: [{ scores: { data, dims } }] };
});
