import { type CtcOptions, type LabelOptions, labelOptions } from '../../index.js';
import { invalidOption, type Pipeline } from '../library.js';

/** The options that describe the output of a CTC speech pipeline's model, for a `CtcDecoder` of your own. */
export function ctcLabels(pipeline: unknown): LabelOptions & Pick<CtcOptions, 'input'> & { labels: string[] } {
  const { model, tokenizer } = (pipeline ?? {}) as Pipeline;
  if (!model || !tokenizer?.get_vocab)
    throw invalidOption('Expected a Transformers.js speech pipeline with a tokenizer');
  const labelOf = new Map([...tokenizer.get_vocab()].map(([label, column]) => [column, label]));
  const length = (model.config.vocab_size ?? labelOf.size) as number;
  const labels = Array.from({ length }, (_, column) => labelOf.get(column) ?? '<unk>');
  // In transformers, a CTC model's blank is its padding token.
  const options = labelOptions(labels, tokenizer.pad_token_id ?? model.config.pad_token_id);
  const stated = tokenizer._tokenizerConfig.word_delimiter_token as string;
  return { ...options, ...(!options.pieces && labels.includes(stated) && { wordDelimiter: stated }), input: 'logits' };
}
