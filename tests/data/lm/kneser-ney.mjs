// Interpolated modified Kneser-Ney, written plainly from its definition as an oracle for NgramModel.fromText.

const add = (map, key, amount) => map.set(key, (map.get(key) ?? 0) + amount);
const withoutOldest = (ngram) => ngram.split(' ').slice(1).join(' ');
export const contextOf = (ngram) => ngram.split(' ').slice(0, -1).join(' ');

/** For each length, the count of each n-gram: occurrences if it cannot be longer, else distinct words before it. */
function adjustedCounts(sentences, order) {
  const counts = Array.from({ length: order }, () => new Map());
  counts[0].set('<unk>', 0).set('<s>', 0);
  for (const sentence of sentences) {
    const words = ['<s>', ...sentence, '</s>'];
    for (let end = 2; end <= words.length; end++) {
      const longest = words.slice(Math.max(0, end - order), end);
      add(counts[longest.length - 1], longest.join(' '), 1);
    }
  }
  for (let level = order - 1; level > 0; level--) {
    for (const ngram of counts[level].keys()) add(counts[level - 1], withoutOldest(ngram), 1);
  }
  return counts;
}

function discountsOf(counts) {
  const seen = (times) => counts.filter((count) => count === times).length;
  const y = seen(1) / (seen(1) + 2 * seen(2));
  const discounts = [1, 2, 3].map((times) => times - ((times + 1) * y * seen(times + 1)) / seen(times));
  return [0, ...([1, 2, 3].every(seen) && discounts.every((discount) => discount > 0) ? discounts : [0.5, 1, 1.5])];
}

/** For each length, a Map from n-gram to `{ prob, backoff }`. */
export function kneserNey(sentences, order) {
  const levels = [];
  for (const counts of adjustedCounts(sentences, order)) {
    const discounts = discountsOf([...counts.values()]);
    const [totals, spare, level, shorter] = [new Map(), new Map(), new Map(), levels.at(-1)];
    for (const [ngram, count] of counts) {
      add(totals, contextOf(ngram), count);
      add(spare, contextOf(ngram), discounts[Math.min(count, 3)]);
    }
    for (const [ngram, count] of counts) {
      const total = totals.get(contextOf(ngram));
      const backoff = spare.get(contextOf(ngram)) / total;
      const lower = shorter ? shorter.get(withoutOldest(ngram)).prob : 1 / (counts.size - 1);
      const prob = ngram === '<s>' ? 1e-99 : (count - discounts[Math.min(count, 3)]) / total + backoff * lower;
      level.set(ngram, { prob, backoff: 1 });
      if (shorter) shorter.get(contextOf(ngram)).backoff = backoff;
    }
    levels.push(level);
  }
  return levels;
}

export function toArpa(levels) {
  const log10 = (value) => Math.log10(value).toFixed(7);
  const line = ([ngram, { prob, backoff }]) =>
    `${log10(prob)}\t${ngram}${backoff === 1 ? '' : `\t${log10(backoff)}`}\n`;
  const counts = levels.map((level, index) => `ngram ${index + 1}=${level.size}\n`);
  const sections = levels.map((level, index) => `\n\\${index + 1}-grams:\n${Array.from(level, line).join('')}`);
  return `\\data\\\n${counts.join('')}${sections.join('')}\n\\end\\\n`;
}
