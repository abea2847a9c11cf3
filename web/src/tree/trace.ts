// A record of what a search did, for drawing. It decides nothing.
import type { Beams, Generation } from 'beamkit';
import { tokenLabel } from '../ui/format';

export const MAX_DRAWN_STEPS = 40;

export interface TreeNode {
  /** An index into the nodes; the root is node 0. */
  parent: number;
  step: number;
  token: number;
  label: string;
  sum: number;
  fate: 'kept' | 'pruned' | 'finished';
}

export class Trace {
  readonly nodes: TreeNode[] = [{ parent: -1, step: 0, token: -1, label: '', sum: 0, fate: 'kept' }];
  /** The node of each row of each step. */
  readonly #rows = [[0]];

  constructor(readonly labelOf: (token: number) => string) {}

  addBeams({ step, tokens, parents, sums }: Beams): void {
    if (step > MAX_DRAWN_STEPS) return;
    this.#rows[step] = Array.from(tokens, (token, row) => this.add(step, parents[row], token, sums[row], 'kept'));
  }

  addFinished(results: Generation[]): void {
    for (const { tokens, rows, logProb } of results) {
      const last = tokens.length - 1;
      if (last < MAX_DRAWN_STEPS) this.add(last + 1, rows[last], tokens[last], logProb, 'finished');
    }
  }

  /** Adds a continuation of a row of the step before, unless it is there already. */
  add(step: number, row: number, token: number, sum: number, fate: TreeNode['fate']): number {
    const parent = this.#rows[step - 1][row];
    const known = this.nodes.findIndex((node) => node.parent === parent && node.token === token);
    if (known >= 0) return known;
    return this.nodes.push({ parent, step, token, label: tokenLabel(this.labelOf(token)), sum, fate }) - 1;
  }
}

/** The nodes along a sequence, as far as the tree has them. */
export function pathOf(nodes: TreeNode[], tokens: number[] = []): Set<number> {
  const path = [0];
  for (const token of tokens) {
    const next = nodes.findIndex((node) => node.parent === path.at(-1) && node.token === token);
    if (next < 0) break;
    path.push(next);
  }
  return new Set(path);
}

export const lastStep = (nodes: TreeNode[]) => Math.max(...nodes.map((node) => node.step));
