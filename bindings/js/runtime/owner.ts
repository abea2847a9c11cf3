/// <reference lib="esnext.disposable" preserve="true" />
import { BeamkitError } from './error.js';

/** Owns WebAssembly memory. `dispose()` is idempotent; `using` works; a finalizer is the backstop. */
export interface Resource extends Disposable {
  dispose(): void;
}

/** An Embind object. */
export interface Handle {
  delete(): void;
}

const finalizer = new FinalizationRegistry<Handle>((handle) => handle.delete());

// Runtimes without `using` lack the symbol; compilers that lower `using` look for this registered one.
const DISPOSE: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/** The base of every Resource. */
export abstract class Owner implements Resource {
  /** @internal Each subclass declares its handle's type here. A type argument would be part of the public types. */
  declare readonly nativeType: Handle;
  #handle: Handle | undefined;
  readonly #kind: string;

  /** @internal `kind` names the class in errors. */
  protected constructor(kind: string, handle: Handle) {
    this.#kind = kind;
    this.#handle = handle;
    finalizer.register(this, handle, this);
  }

  /** @internal */
  get handle(): this['nativeType'] {
    if (!this.#handle) throw new BeamkitError('disposed', `This ${this.#kind} has been disposed of`);
    return this.#handle;
  }

  /** @internal For work that leaves the object half changed if it fails. */
  protected disposingOnError<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Frees the WebAssembly memory. Later calls of other methods fail with `disposed`. */
  dispose(): void {
    finalizer.unregister(this);
    this.#handle?.delete();
    this.#handle = undefined;
  }

  declare [Symbol.dispose]: () => void;
}

Owner.prototype[DISPOSE] = function (this: Owner): void {
  this.dispose();
};

/** @internal Something that beamkit has compiled for itself, such as a list of hotwords. */
export class Compiled<Native extends Handle> extends Owner {
  declare readonly nativeType: Native;

  constructor(handle: Native) {
    super('compiled option', handle);
  }
}
