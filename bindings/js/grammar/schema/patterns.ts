// The patterns of one schema.
import { BeamkitError } from '../../runtime/error.js';
import { Message } from '../../runtime/transfer.js';
import { MAX_KEY_CLASSES } from '../limits.js';
import { type GrammarHandle, PatternTable } from '../pattern-table.js';
import { addRegex } from '../regex.js';
import { formatPatterns } from './formats.js';
import type { Shape } from './shape.js';

let formats: Map<string, string | null> | undefined;

/** A schema's pattern may match anywhere in the string. */
const addUnanchored = (table: PatternTable, source: string, place: string): number =>
  table.sequence([table.ofLength(0, Number.POSITIVE_INFINITY), addRegex(table, source, place), table.anything()]);

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!known.has(key)) known.set(key, create());
  return known.get(key) as Value;
}

export class Patterns {
  readonly table = new PatternTable();
  readonly #unanchored = new Map<string, number>();
  readonly #formats = new Map<string, number>();
  readonly #ofShapes = new Map<Shape, number>();
  readonly #testers = new Map<string, GrammarHandle>();
  readonly #classes = new Map<string, string[][]>();

  /** Only the first call for a source can fail, and needs the place. */
  unanchored(source: string, place = ''): number {
    return remembered(this.#unanchored, source, () => addUnanchored(this.table, source, place));
  }

  /** Undefined for a format that the specification does not define. */
  format(name: string, place: string): number | undefined {
    formats ??= formatPatterns();
    const source = formats.get(name);
    if (source === null) throw new BeamkitError('unsupported', `${place} is "${name}", which a grammar cannot enforce`);
    return source ? remembered(this.#formats, name, () => addRegex(this.table, source, place)) : undefined;
  }

  /** All that the shape of a string demands. */
  ofShape(shape: Shape): number {
    return remembered(this.#ofShapes, shape, () => {
      const { texts, least, most } = shape;
      const parts = [...shape.patterns];
      if (least > 0 || most < Number.POSITIVE_INFINITY)
        parts.push(least > most ? this.table.either([]) : this.table.ofLength(least, most));
      if (texts) parts.push(this.table.texts([...texts]));
      return this.table.all(parts);
    });
  }

  /** Not by RegExp, which can take exponential time. */
  test(source: string, key: string): boolean {
    const tester = remembered(this.#testers, source, () => {
      const table = new PatternTable();
      return table.compile(addUnanchored(table, source, ''));
    });
    return tester.matches(new Message().text(key));
  }

  /** Each choice of patterns such that some key matches those and none of the others. */
  keyClasses(sources: readonly string[], place: string): string[][] {
    if (sources.length < 2) return sources.length === 0 ? [[]] : [[...sources], []];
    return remembered(this.#classes, JSON.stringify(sources), () => {
      const table = new PatternTable();
      let classes = [{ matched: [] as string[], tests: [] as number[] }];
      for (const source of sources) {
        const pattern = addUnanchored(table, source, '');
        classes = classes.flatMap(({ matched, tests }) => {
          const inside = { matched: [...matched, source], tests: [...tests, pattern] };
          const handle = table.compile(table.all(inside.tests));
          try {
            return handle.isEmpty()
              ? [{ matched, tests }]
              : [inside, { matched, tests: [...tests, table.except(pattern)] }];
          } finally {
            handle.delete();
          }
        });
        if (classes.length > MAX_KEY_CLASSES) {
          throw new BeamkitError(
            'limit',
            `The patternProperties at ${place} overlap in more than ${MAX_KEY_CLASSES} ways`,
          );
        }
      }
      return classes.map(({ matched }) => matched);
    });
  }

  dispose(): void {
    for (const tester of this.#testers.values()) tester.delete();
  }
}
