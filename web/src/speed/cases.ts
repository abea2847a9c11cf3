export const BEAM_WIDTH = 5;

export const CASES = [
  { name: 'Beam search, characters', search: 'beam', steps: 100, vocabSize: 32 },
  { name: 'Beam search, word pieces', search: 'beam', steps: 50, vocabSize: 1000 },
  { name: 'Beam search, a large vocabulary', search: 'beam', steps: 5, vocabSize: 32_000 },
  { name: 'Exact search with transitions', search: 'exact', steps: 200, vocabSize: 64 },
] as const;

/** Milliseconds a call. */
export interface Timing {
  beamkit: number;
  plain: number;
}
