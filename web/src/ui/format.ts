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
  const exponent = Math.floor(logProb / Math.LN10);
  return `${Math.exp(logProb - exponent * Math.LN10).toFixed(1)}e−${-exponent}`;
}

export function shorten(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}

/** A token's label, with a space made visible. */
export const tokenLabel = (label: string) => shorten(label.trim() || (label ? '␣' : '∅'), 14);

/** A value as JavaScript source. */
export const literal = (value: unknown): string => {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'string') return String(value);
  return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
};
