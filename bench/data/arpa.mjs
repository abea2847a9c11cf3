import { NgramModel } from 'beamkit';

const ORDER = 3;

function ngramsOf(text) {
  const byOrder = Array.from({ length: ORDER }, () => new Set());
  byOrder[0].add('<unk>');
  for (const line of text.split('\n')) {
    const words = ['<s>', ...line.split(' '), '</s>'];
    for (const [extra, ngrams] of byOrder.entries()) {
      for (let at = 0; at + extra < words.length; at++) ngrams.add(words.slice(at, at + extra + 1).join(' '));
    }
  }
  return byOrder;
}

/** The 3-gram that `NgramModel.fromText` estimates, as ARPA, so that the peers can load the same model. */
export function arpaFromText(text) {
  const model = NgramModel.fromText(text, { order: ORDER });
  const log10 = (words) => {
    const bos = words[0] === '<s>';
    return (model.score(words.slice(bos ? 1 : 0), { bos }).at(-1) ?? -99 * Math.LN10) / Math.LN10;
  };
  // No context was seen before <unk>, so its probability there shows the context's backoff.
  const backoff = (words) => log10([...words, '<unk>']) - log10([...words.slice(1), '<unk>']);
  const entry = (ngram) => {
    const words = ngram.split(' ');
    return [log10(words).toFixed(6), ngram, ...(words.length < ORDER ? [backoff(words).toFixed(6)] : [])].join('\t');
  };
  const byOrder = ngramsOf(text);
  const counts = byOrder.map((ngrams, index) => `ngram ${index + 1}=${ngrams.size}\n`);
  const sections = byOrder.map((ngrams, index) => `\n\\${index + 1}-grams:\n${Array.from(ngrams, entry).join('\n')}\n`);
  model.dispose();
  return `\\data\\\n${counts.join('')}${sections.join('')}\n\\end\\\n`;
}
