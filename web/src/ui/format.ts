export const count = (value: number, noun: string) => `${value.toLocaleString('en')} ${noun}${value === 1 ? '' : 's'}`;

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

export const signed = (value: number, digits = 2) =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, '')
    .replace('-', '−');

/** A probability, given as its logarithm because those of long sequences underflow. */
export function percent(logProb: number): string {
  if (logProb > Math.log(0.001)) return `${(100 * Math.exp(logProb)).toFixed(1)}%`;
  // Rounding may carry into the exponent.
  const exponent = Math.floor(logProb / Math.LN10);
  const [digits, carry] = Math.exp(logProb - exponent * Math.LN10)
    .toExponential(1)
    .split('e');
  return `${digits}e−${-exponent - Number(carry)}`;
}

export function shorten(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}

/** A token's label, with a space made visible. */
export const tokenLabel = (label: string) => shorten(label.trim() || (label ? '␣' : '∅'), 14);

export const quoted = (text: string) => `“${shorten(text, 24)}”`;

/** The first few of some names. */
export const listed = (names: string[]) =>
  `${names.slice(0, 4).map(tokenLabel).join(', ')}${names.length > 4 ? ', …' : ''}`;

/** The words or phrases of a list as people type one. */
export const phrasesIn = (list: string) =>
  list
    .split(/[,;\n，、]/)
    .map((phrase) => phrase.trim())
    .filter(Boolean);
