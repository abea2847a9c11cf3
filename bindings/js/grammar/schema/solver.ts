// Works a formula out into shapes. What can be merged beforehand leaves no dead ends; where merging would give too many
// shapes, the rest is left to be checked as the text is read.
import { BeamkitError } from '../../runtime/error.js';
import { MAX_SCHEMA_DEPTH } from '../limits.js';
import { faultsOf } from './complement.js';
import { type Merger, unwrapped } from './merge.js';
import { ANYTHING, EVERY, every, type Formula, isContainer, itemOf, NOTHING, type Shape } from './shape.js';

/** How far splitting one shape of an array or object may go. */
const MOST_PIECES = 24;
/** How far into members and items to look for proof that a shape is empty. */
const MOST_LOOKS = 6;
/** Thrown when such a look needs the shapes that are being worked out. */
const CIRCULAR = Symbol();

export class Solver {
  readonly #merger: Merger;
  readonly #solved = new Map<Formula, readonly Shape[]>();
  readonly #leaves = new Map<Formula, Formula[]>();
  readonly #empty = new Map<Shape, boolean>();
  /** The formulas being worked on. */
  readonly #open = new Set<Formula>();
  #looks = 0;

  constructor(merger: Merger) {
    this.#merger = merger;
  }

  shapesOf(given: Formula): readonly Shape[] {
    const whole = unwrapped(given);
    if (whole.kind === 'shapes') return whole.shapes;
    let shapes = this.#solved.get(whole);
    if (!shapes) {
      shapes = this.#restrict(EVERY, whole);
      this.#solved.set(whole, shapes);
    }
    return shapes;
  }

  #within<Result>(whole: Formula, work: () => Result): Result {
    const again = this.#open.has(whole);
    const tooDeep = this.#open.size > 2 * MAX_SCHEMA_DEPTH;
    if ((again || tooDeep) && this.#looks > 0) throw CIRCULAR;
    if (tooDeep) throw new BeamkitError('limit', `The schema nests deeper than ${MAX_SCHEMA_DEPTH} levels`);
    if (again) {
      throw new BeamkitError(
        'invalid-option',
        `${whole.place} refers to itself without going into an item or property`,
      );
    }
    this.#open.add(whole);
    this.#merger.place = whole.place;
    try {
      return work();
    } finally {
      this.#open.delete(whole);
    }
  }

  /** The parts of nested `all`s. Those that split shapes come last, when there is most to rule pieces out. */
  #leavesOf(whole: Formula): Formula[] {
    if (whole.kind !== 'all') return [whole];
    let leaves = this.#leaves.get(whole);
    if (!leaves) {
      const all = [...new Set(this.#within(whole, () => whole.parts.flatMap((part) => this.#leavesOf(part))))];
      leaves = ['shapes', 'any', 'none'].flatMap((kind) => all.filter((leaf) => leaf.kind === kind));
      this.#merger.spend(leaves.length);
      this.#leaves.set(whole, leaves);
    }
    return leaves;
  }

  /** The part of `shapes` that fits the formula. */
  #restrict(shapes: readonly Shape[], whole: Formula): readonly Shape[] {
    let left = shapes;
    for (const leaf of this.#leavesOf(whole)) {
      const before = left;
      if (leaf.kind === 'shapes') left = this.#intersect(before, leaf.shapes);
      else if (leaf.kind === 'any') left = this.#branch(before, leaf);
      else
        left = this.#within(leaf, () =>
          this.#subtract(
            before,
            leaf.parts.flatMap((part) => this.shapesOf(part)),
          ),
        );
    }
    return left;
  }

  #intersect(shapes: readonly Shape[], others: readonly Shape[]): Shape[] {
    this.#merger.spend(1 + shapes.length * others.length);
    const both: Shape[] = [];
    for (const shape of shapes) {
      for (const other of others) {
        if (other.type !== shape.type) continue;
        const merged = this.#merger.merge(shape, other);
        if (merged === shape || merged === other || !this.#isEmpty(merged)) both.push(merged);
      }
    }
    return both;
  }

  #branch(shapes: readonly Shape[], choice: Formula): Shape[] {
    return EVERY.flatMap(({ type }) => {
      const group = shapes.filter((shape) => shape.type === type);
      if (group.length === 0) return [];
      const pieces = this.#within(choice, () =>
        group.flatMap((shape) => {
          const found = new Set(choice.parts.flatMap((part) => this.#restrict([shape], part)));
          return found.has(shape) ? [shape] : [...found];
        }),
      );
      // Choices that follow one another multiply.
      const multiplied = group.length > 1 && pieces.length > 2 * MOST_PIECES + group.length + choice.parts.length;
      if (!multiplied || !isContainer(group[0])) return pieces;
      const unless = this.#subtract([every(type)], this.#branch([every(type)], choice));
      return group.map((shape) => ({ ...shape, unless: [...shape.unless, ...unless] }));
    });
  }

  #subtract(shapes: readonly Shape[], others: readonly Shape[]): readonly Shape[] {
    this.#merger.spend(shapes.length * others.length);
    return shapes.flatMap((shape) => {
      let pieces = [shape];
      for (const other of others) {
        if (other.type !== shape.type) continue;
        const room = Math.max(1, Math.floor(MOST_PIECES / pieces.length));
        pieces = pieces.flatMap((piece) => this.#without(piece, other, room));
      }
      return pieces;
    });
  }

  #without(shape: Shape, other: Shape, room: number): Shape[] {
    this.#merger.spend(1);
    if (other === shape || other === every(other.type)) return [];
    if (this.#areDisjoint(shape, other)) return [shape];
    const faults = faultsOf(this.#merger, shape, other);
    const pieces: Shape[] = [];
    for (const fault of faults ?? []) {
      const piece = this.#merger.merge(shape, fault);
      if (!this.#isEmpty(piece)) pieces.push(piece);
      if (pieces.length > room && isContainer(shape)) break;
    }
    return faults && (pieces.length <= room || !isContainer(shape))
      ? pieces
      : [{ ...shape, unless: [...shape.unless, other] }];
  }

  // The answers below are true only where that is easy to prove. The automaton finds every shape that is empty.

  #areDisjoint(a: Shape, b: Shape): boolean {
    const merger = this.#merger;
    if (a.type !== 'object') return this.#isEmpty(merger.merge(a, b));
    const clashes = (key: string): boolean =>
      this.#fitsNothing(merger.and(merger.memberOf(a, key), merger.memberOf(b, key)));
    return a.required.some(clashes) || b.required.some(clashes);
  }

  #isEmpty(shape: Shape): boolean {
    const { type, min, max, least, most, required } = shape;
    if (type === 'number') {
      const noRoom = min.value > max.value || (min.value === max.value && (min.exclusive || max.exclusive));
      return noRoom || shape.nonSteps.some((step) => shape.steps.includes(step));
    }
    if (Math.max(least, required.length) > most || shape.texts?.size === 0) return true;
    if (!isContainer(shape)) return false;
    let empty = this.#empty.get(shape);
    if (empty === undefined) {
      const needed =
        type === 'object'
          ? required.map((key) => this.#merger.memberOf(shape, key))
          : Array.from({ length: Math.min(least, shape.prefix.length + 1) }, (_, at) => itemOf(shape, at));
      if (shape.contains?.least) needed.push(this.#merger.and(shape.rest, shape.contains.value));
      empty = needed.some((value) => this.#fitsNothing(value));
      this.#empty.set(shape, empty);
    }
    return empty;
  }

  #fitsNothing(value: Formula): boolean {
    if (value === NOTHING || value === ANYTHING || this.#looks >= MOST_LOOKS) return value === NOTHING;
    this.#merger.spend(1);
    this.#looks++;
    try {
      return this.shapesOf(value).every((shape) => this.#isEmpty(shape));
    } catch (error) {
      if (error !== CIRCULAR) throw error;
      return false;
    } finally {
      this.#looks--;
    }
  }
}
