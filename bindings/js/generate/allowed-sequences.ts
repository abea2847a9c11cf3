import { native } from '../runtime/module.js';
import { type Handle, Owner } from '../runtime/owner.js';
import { Message } from '../runtime/transfer.js';
import { checkPhrases, type Tokens } from './tokens.js';

interface Exports {
  SequenceList: { create(): Handle };
}

/** A list for the `allowed` option, compiled once for any number of searches. A running search keeps it alive. */
export class AllowedSequences extends Owner {
  /** @internal */
  readonly largest: number;

  constructor(sequences: readonly Tokens[]) {
    const { values, largest } = checkPhrases(sequences, 'allowed');
    new Message().tokens(values);
    super('AllowedSequences', native<Exports>().SequenceList.create());
    this.largest = largest;
  }
}
