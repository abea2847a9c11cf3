// docs/grammars.md lists these. Past one, making the grammar fails with `limit`.
export const MAX_PATTERN_LENGTH = 1_000_000;
export const MAX_PATTERN_DEPTH = 100;
export const MAX_LOOK_AHEADS = 100;
export const MAX_SCHEMA_DEPTH = 200;
export const MAX_SUBSCHEMAS = 200_000;
/** Of combining subschemas, counted in keys and alternatives handled. */
export const MAX_SCHEMA_WORK = 5_000_000;
/** Of a oneOf, unless its branches are constants. */
export const MAX_BRANCHES = 1000;
/** The ways in which the patternProperties of one object overlap. */
export const MAX_KEY_CLASSES = 256;
