import { newSource } from '../files/source';

export const END = '<end>';

/** The probability of each word, given the one before. No word can recur, so there are few sentences. */
export const NEXT_WORD: Record<string, Record<string, number>> = {
  start: { the: 0.55, birds: 0.3, rain: 0.15 },
  the: { wind: 0.4, rain: 0.35, birds: 0.25 },
  wind: { howls: 0.45, falls: 0.3, [END]: 0.25 },
  rain: { falls: 0.9, [END]: 0.1 },
  birds: { fly: 0.7, sing: 0.3 },
  howls: { [END]: 0.55, softly: 0.45 },
  falls: { softly: 0.6, [END]: 0.4 },
  fly: { south: 0.8, [END]: 0.2 },
  sing: { softly: 0.6, [END]: 0.4 },
  softly: { [END]: 1 },
  south: { [END]: 1 },
};
export const WORDS = [...Object.keys(NEXT_WORD).slice(1), END];

const LETTERS = `b     c     h     a     o     r     t     d
0.15  0.50  0.35  0     0     0     0     0
0     0     0.05  0.60  0.35  0     0     0
0     0     0     0.10  0     0.70  0.20  0
0.05  0     0     0     0     0     0.50  0.45`;

const TAGS = `       det   adj   noun  verb
the    0.97  0.01  0.01  0.01
old    0.01  0.68  0.30  0.01
man    0.01  0.04  0.75  0.20
the    0.97  0.01  0.01  0.01
boats  0.01  0.01  0.88  0.10`;

const TAG_TRANSITIONS = `      det   adj   noun  verb
det   -inf  -0.9  -0.5  -inf
adj   -6.0  -1.9  -0.2  -5.0
noun  -5.0  -3.5  -1.6  -0.3
verb  -0.4  -2.0  -1.8  -4.0`;

export const PRESETS = { model: 'Small model', matrix: 'Plain matrix', tagger: 'With transitions' };
export type Preset = keyof typeof PRESETS;

export const PRESET_NOTES: Record<Preset, string> = {
  model:
    'A callback gives the next word’s probabilities. Greedy search takes the likeliest first word and never recovers; a beam keeps its options open.',
  matrix:
    'The steps of a plain matrix are independent, so greedy search finds the best path and a beam adds the exact runners-up. Edit the numbers, or bring your own.',
  tagger:
    'Transition scores tie each tag to the one before. In “the old man the boats” the right tags look unlikely until the fourth word. Try a beam of 1.',
};

export const INITIAL_SOURCES = {
  matrix: newSource('Matrix', LETTERS),
  tagger: newSource('Matrix', TAGS),
  transitions: newSource('Transitions', TAG_TRANSITIONS),
  startScores: newSource('Start scores', ''),
};
