import { megabytes } from '../ui/format';
import type { Layout } from './grid';

/** Text that the user typed, or a file. The id tells a worker whether it has read this one before. */
export interface Source {
  id: number;
  name: string;
  /** Absent when a link or a reload could not bring it back. */
  content?: string | Blob;
  /** For a table: the user's switches and answers. */
  layout?: Layout;
}

const MAX_BYTES = 50e6;
/** A text box with more than this in it makes typing lag. */
export const MAX_EDITABLE = 200_000;
let sources = 0;

export const newSource = (name: string, content?: string | Blob, layout?: Layout): Source => ({
  id: sources++,
  name,
  content,
  layout,
});

const isReadable = (text: string) => !text.includes('\0') && !text.includes('\uFFFD');

/** A file, as text if it can be edited. */
export async function openedSource(file: File): Promise<Source> {
  const text = file.size > MAX_EDITABLE ? undefined : await file.text();
  return newSource(file.name, text !== undefined && isReadable(text) ? text : file);
}

/** Without the code fences and comments that come along when text is copied from a page or a program. */
export const unfenced = (text: string) => text.replace(/^(```\w*|\/\/ .*)$/gm, '');

export const isEmpty = ({ content }: Source) => typeof content === 'string' && content.trim() === '';

export function blobOf({ name, content }: Source, maxBytes = MAX_BYTES): Blob {
  if (content === undefined) throw new Error(`“${name}” does not fit in the page’s address. Open it again.`);
  const blob = new Blob([content]);
  if (blob.size <= maxBytes) return blob;
  throw new Error(`${name} is ${megabytes(blob.size)}, and this page reads at most ${megabytes(maxBytes)}.`);
}

export async function textOf(source: Source): Promise<string> {
  const text = await blobOf(source).text();
  if (isReadable(text)) return text;
  const advice = /\.np[yz]$/.test(source.name)
    ? 'Write it with numpy.savetxt'
    : 'Save it as “CSV UTF-8”, or as other plain text in UTF-8';
  throw new Error(`${source.name} is not UTF-8 text. ${advice}.`);
}
