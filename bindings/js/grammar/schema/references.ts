// Finds what a $ref points to, within the schema. Nothing is ever fetched.
import { BeamkitError, describe } from '../../runtime/error.js';

export type Json = Record<string, unknown>;
export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const placeOf = (parent: string, key: string | number): string =>
  `${parent}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;

export interface Located {
  readonly schema: unknown;
  readonly place: string;
}

/** Stands for the address of a schema that states none. */
const UNNAMED = 'https://schema.invalid/root';
const HOLDS_DATA = ['enum', 'const', 'default', 'examples'];
const HOLDS_NAMES = ['properties', 'patternProperties', 'definitions', '$defs', 'dependencies', 'dependentSchemas'];

/** The absolute address and the fragment. A reference that is not an address is left as it is. */
function resolve(reference: string, base: string): [string, string] {
  const [path, fragment = ''] = reference.split(/#(.*)/s);
  try {
    return [path === '' ? base : new URL(path, base).href, fragment];
  } catch {
    return [path, fragment];
  }
}

function follow(from: Located | undefined, pointer: string): Located | undefined {
  let schema = from?.schema;
  for (const token of pointer.split('/').slice(1)) {
    const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
    schema =
      typeof schema === 'object' && schema !== null && Object.hasOwn(schema, key) ? (schema as Json)[key] : undefined;
  }
  return from && schema !== undefined ? { schema, place: from.place + pointer } : undefined;
}

export class References {
  readonly #root: Located;
  readonly #bases = new Map<object, string>();
  /** By address, with a fragment for an anchor. */
  readonly #named = new Map<string, Located>();

  constructor(root: Json) {
    this.#root = { schema: root, place: '#' };
    this.#named.set(UNNAMED, this.#root);
    // Draft 4 spells $id without the dollar.
    const plainId = !/draft-0[67]|draft\/20/.test(String(root.$schema));
    const waiting = [{ node: root, place: '#', base: UNNAMED, isSchema: true }];
    for (let { node, place, base, isSchema } of waiting) {
      if (this.#bases.has(node)) continue;
      if (isSchema) base = this.#register({ schema: node, place }, node.$id ?? (plainId ? node.id : undefined), base);
      this.#bases.set(node, base);
      for (const [key, child] of Object.entries(node)) {
        if (typeof child !== 'object' || child === null || (isSchema && HOLDS_DATA.includes(key))) continue;
        const holdsNames = isSchema && HOLDS_NAMES.includes(key);
        waiting.push({ node: child as Json, place: placeOf(place, key), base, isSchema: !holdsNames });
      }
    }
  }

  /** Returns the base address inside the schema. */
  #register(located: Located, id: unknown, outerBase: string): string {
    const [base, fragment] = typeof id === 'string' ? resolve(id, outerBase) : [outerBase, ''];
    const { $anchor, $dynamicAnchor } = located.schema as Json;
    const anchors = [fragment, $anchor, $dynamicAnchor].filter((name) => typeof name === 'string' && name !== '');
    for (const address of [base, ...anchors.map((name) => `${base}#${name}`)]) {
      if (!this.#named.has(address)) this.#named.set(address, located);
    }
    return base;
  }

  /** `place` is that of the keyword in `holder`. */
  find(reference: string, holder: Json, place: string): Located {
    const [address, encoded] = resolve(reference, this.#bases.get(holder) ?? UNNAMED);
    const resource = this.#named.get(address);
    if (!resource) {
      const advice = 'Nothing is fetched; copy that schema into $defs';
      throw new BeamkitError('unsupported', `${place} points outside the schema, to ${describe(reference)}. ${advice}`);
    }
    let fragment = encoded;
    try {
      fragment = decodeURIComponent(encoded);
    } catch {
      // A bare % stands for itself.
    }
    const isPointer = fragment === '' || fragment[0] === '/';
    // Generators give subschemas ids of their own, and still point from the top.
    const found = isPointer
      ? (follow(resource, fragment) ?? (reference[0] === '#' ? follow(this.#root, fragment) : undefined))
      : this.#named.get(`${address}#${fragment}`);
    if (!found)
      throw new BeamkitError('invalid-option', `${place} points to ${describe(reference)}, which does not exist`);
    return found;
  }
}
