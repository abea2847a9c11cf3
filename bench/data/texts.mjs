// Jane Austen's novels (public domain), from the R package janeaustenr. Persuasion is what the
// recognisers read and hear; the language models know only the other five.
import { execFileSync } from 'node:child_process';
import { findProgram, stop } from '../../scripts/run.mjs';

const TRAINING_NOVELS = ['emma', 'mansfieldpark', 'northangerabbey', 'prideprejudice', 'sensesensibility'];

export const hasNovels = findProgram('Rscript') !== undefined;

function paragraphs(novel) {
  if (!hasNovels) stop('The novels come from R. docs/accuracy.md lists the packages to install.');
  const text = execFileSync('Rscript', ['-e', `writeLines(janeaustenr::${novel})`], { maxBuffer: 2 ** 24 }).toString();
  return text
    .replaceAll('_', '')
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, ' ').trim());
}

const printedLines = (paragraph) => paragraph.match(/\S.{0,51}(?= |$)/g) ?? [];

const sentences = (paragraph) =>
  paragraph
    .replace(/\bMr\b\.?/g, 'Mister')
    .replace(/\bMrs\b\.?/g, 'Missus')
    .replace(/\bDr\b\.?/g, 'Doctor')
    .split(/[.;:?!]+/);

/** A sentence as wav2vec2 writes it: capitals and apostrophes within words. */
export const asTranscript = (sentence) => (sentence.toUpperCase().match(/[A-Z]+(?:'[A-Z]+)*/g) ?? []).join(' ');

/** `count` items, evenly spaced, from the book's first half ('tuning') or its second ('held-out'). */
function sample(items, part, count) {
  const half = items.length >> 1;
  const start = part === 'tuning' ? 0 : half;
  return Array.from({ length: count }, (_, index) => items[start + Math.floor(((index + 0.5) * half) / count)]);
}

export function linesToRead(part, count) {
  const lines = paragraphs('persuasion').flatMap(printedLines);
  const full = lines.filter((line) => line.length >= 45);
  return sample(full, part, count);
}

export function sentencesToSay(part, count) {
  const all = paragraphs('persuasion').flatMap(sentences);
  const short = all.filter((sentence) => !/\d/.test(sentence) && /^(\S+ ){7,15}\S+$/.test(asTranscript(sentence)));
  return sample(short, part, count).map((sentence) => sentence.replaceAll('"', '').replaceAll('--', ', ').trim());
}

export const printedTrainingText = () => TRAINING_NOVELS.flatMap(paragraphs).flatMap(printedLines).join('\n');

export function spokenTrainingText() {
  const all = TRAINING_NOVELS.flatMap(paragraphs);
  // The real recordings are from the first chapter of Sense and Sensibility, so it is left out.
  const start = all.findIndex((paragraph) => paragraph.startsWith('The family of Dashwood'));
  all.splice(start, all.indexOf('CHAPTER 2', start) - start);
  return all.flatMap(sentences).map(asTranscript).filter(Boolean).join('\n');
}
