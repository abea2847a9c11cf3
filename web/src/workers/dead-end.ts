import { BeamkitError } from 'beamkit';

export const isDeadEnd = (error: unknown) => error instanceof BeamkitError && error.code === 'no-hypothesis';

/** The result of a search, unless it finds nothing. */
export function unlessDeadEnd<Result>(search: () => Result): Result | undefined {
  try {
    return search();
  } catch (error) {
    if (!isDeadEnd(error)) throw error;
  }
}
