import type { CtcJob } from 'beamkit-glue';
import { Owner, type Resource } from '../runtime/owner.js';
import { Reply } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import type { Scores } from '../scores/scores.js';
import type { Labels } from './labels.js';
import { readText, readTranscripts, readWord } from './transcript.js';
import type { Span, Transcript } from './types.js';

export interface CtcStream extends Resource {
  /**
   * `committed`: words that became final in this call. `pending`: the best guess for the rest. A push that is
   * rejected as invalid changes nothing.
   */
  push(scores: Scores): { committed: Span[]; pending: string };
  /** Equals `decode` of all the frames with the same `commitDelay`, however they were cut. Frees the stream. */
  finish(): Transcript[];
}

/** @internal */
export class Stream extends Owner implements CtcStream {
  declare readonly nativeType: CtcJob;
  readonly #labels: Labels;
  /** The committed start of a word that has not ended: in Chinese, the whole text. */
  #openWord = '';

  constructor(job: CtcJob, labels: Labels) {
    super('CtcStream', job);
    this.#labels = labels;
  }

  push(scores: Scores): { committed: Span[]; pending: string } {
    const job = this.handle;
    const rows = this.#labels.frames(scores);
    feedRows(rows, (count, first) => job.validate(count, first));
    const reply = this.disposingOnError(() => {
      feedRows(rows, (count, first) => job.push(count, first));
      return new Reply(job.progress());
    });
    const committed = reply.list(readWord);
    this.#openWord = (committed.length > 0 ? '' : this.#openWord) + readText(reply);
    return { committed, pending: this.#openWord + readText(reply) };
  }

  finish(): Transcript[] {
    try {
      return readTranscripts(this.handle.finish(), this.#labels.names);
    } finally {
      this.dispose();
    }
  }
}
