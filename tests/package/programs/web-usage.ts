// Must compile with the DOM's types, and with Node's in their place. It is never run.
import { generate, NgramModel, type Scorer } from 'beamkit';

export const stoppable = (scorer: Scorer) => generate(scorer, { signal: new AbortController().signal });
export const streamed = (body: ReadableStream<Uint8Array>) => NgramModel.fromArpaStream(body);
// @ts-expect-error: not a signal
export const mistaken = (scorer: Scorer) => generate(scorer, { signal: new AbortController() });
