import { newSource } from '../files/source';
import { modelSettings } from '../models/model-controls';
import { oneOf, ranged, source, text, type useSettings, type Values } from '../state/settings';
import emma from './emma.txt?raw';
import { LM_UNITS, OMISSIONS, type ReadRequest, type SearchSettings, WORD_MARKS } from './types';

export const INPUTS = { prose: 'Prose', fields: 'Fields', files: 'Your scores', audio: 'Your audio' };
export const FIELDS = { amounts: 'Amounts', dates: 'Dates', plates: 'Plates' };
export const SPEECH_MODELS = ['Xenova/wav2vec2-base-960h'];

export const SETTINGS = {
  input: oneOf(INPUTS, 'prose'),
  beamWidth: ranged(32, { min: 1, max: 128 }),
  hotwords: text(),
  doubt: ranged(70, { min: 0, max: 100 }),

  field: oneOf(FIELDS, 'amounts'),
  amounts: text('\\$\\d{1,3}(,\\d{3})*\\.\\d{2}'),
  dates: text('(19[5-9]|20[0-2])\\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])'),
  plates: text('[A-Z]{3}-\\d{4}'),
  /** For the visitor's own scores and audio. */
  pattern: text(),

  text: source(newSource('Training text', emma)),
  arpa: source(undefined),
  lmUnit: oneOf(LM_UNITS, 'word'),
  lmWeight: ranged(undefined, { min: 0, max: 1.5, step: 0.01 }),
  wordBonus: ranged(undefined, { min: -5, max: 5, step: 0.05 }),
  characterBonus: ranged(undefined, { min: -2, max: 5, step: 0.05 }),

  scores: source(newSource('Scores', '')),
  labels: source(newSource('Labels', '')),
  blank: text(),
  omitted: oneOf(OMISSIONS, 'unknown'),
  wordMark: oneOf(WORD_MARKS, 'auto'),

  audio: source(undefined),
  ...modelSettings(SPEECH_MODELS[0]),
};

export type Settings = ReturnType<typeof useSettings<typeof SETTINGS>>;

export function searchOf(values: Values<typeof SETTINGS>): SearchSettings {
  const { input, beamWidth, hotwords, text, arpa, lmUnit, lmWeight, wordBonus, characterBonus } = values;
  if (input === 'fields') return { beamWidth, hotwords: '', pattern: values[values.field] };
  const model = {
    text,
    isSample: text === SETTINGS.text.initial,
    arpa,
    lmUnit,
    weights: { lmWeight, wordBonus, characterBonus },
  };
  return { beamWidth, hotwords, pattern: input === 'prose' ? '' : values.pattern, model };
}

/** Audio has a job of its own. */
export function requestOf(values: Values<typeof SETTINGS>): ReadRequest | undefined {
  const { input, field, scores, labels, blank, omitted, wordMark } = values;
  if (input === 'audio') return undefined;
  const from = input === 'files' ? { scores, labels, blank, omitted, wordMark } : input === 'fields' ? field : input;
  return { from, search: searchOf(values) };
}
