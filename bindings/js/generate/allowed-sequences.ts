import type { SequenceList } from 'beamkit-glue';
import { native } from '../runtime/module.js';
import { Owner } from '../runtime/owner.js';
import { Message } from '../runtime/transfer.js';
import { checkPhrases, type Tokens } from './tokens.js';

/** A list for the `allowed` option, compiled once for any number of searches. A running search keeps it alive. */
export class AllowedSequences extends Owner {
  /** @internal */
  declare readonly nativeType: SequenceList;
  /** @internal */
  readonly largest: number;

  constructor(sequences: readonly Tokens[]) {
    const { values, largest } = checkPhrases(sequences, 'allowed');
    super('AllowedSequences', native().SequenceList.create(new Message().phrases(values)));
    this.largest = largest;
  }
}
