// docs/limits.md lists these. Past one, a call fails at once with `limit`.
export const MAX_VOCABULARY = 2 ** 22;
export const MAX_BEAM_WIDTH = 100_000;
export const MAX_STEPS = 2 ** 24;
export const MAX_RESULT_TOKENS = 2 ** 26;
