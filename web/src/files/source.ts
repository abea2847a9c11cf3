import { megabytes } from '../ui/format';

/** Text that the user typed, or a file. The id tells a worker whether it has read this one before. */
export interface Source {
  id: number;
  name: string;
  content: string | Blob;
}

const MAX_BYTES = 50e6;
let sources = 0;

export const newSource = (name: string, content: string | Blob): Source => ({ id: sources++, name, content });

export function requireSmall(name: string, { size }: Blob): void {
  if (size <= MAX_BYTES) return;
  throw new Error(`${name} is ${megabytes(size)}, and this page reads at most ${megabytes(MAX_BYTES)}.`);
}

export async function textOf({ name, content }: Source): Promise<string> {
  if (typeof content !== 'string') requireSmall(name, content);
  const text = typeof content === 'string' ? content : await content.text();
  if (text.includes('\0') || text.includes('\uFFFD')) {
    throw new Error(`${name} is not UTF-8 text. Save it as “CSV UTF-8”, or as other plain text in UTF-8.`);
  }
  return text;
}
