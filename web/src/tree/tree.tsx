// The search as columns of ranked hypotheses, one column a step, each joined to the hypothesis that it extends.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { percent, signed } from '../ui/format';
import { Scroller } from '../ui/layout';
import { lastStep, pathOf, type TreeNode } from './trace';

const [NODE_HEIGHT, ROW_HEIGHT, TOP, GAP, ROOT_WIDTH, MIN_WIDTH] = [38, 48, 28, 56, 12, 76];
/** Room at the left for the row names of what is drawn below. */
const MARGIN = 40;
const LEGEND = {
  best: 'Best',
  kept: 'Kept',
  dropped: 'Kept, then pruned',
  pruned: 'Pruned',
  finished: 'Finished',
  greedy: 'Greedy path',
};

/** The stretch of the drawing that belongs to a step. */
export interface Band {
  x: number;
  width: number;
}

interface Props {
  nodes: TreeNode[];
  /** The last step to show. */
  step: number;
  best?: number[];
  greedy?: number[];
  stepNames?: string[];
  /** Whether the sums are log-probabilities. */
  probabilities: boolean;
  /** Whether new steps continue the same search. */
  growing?: boolean;
  /** Draws something under the tree, which lines up and scrolls with it. */
  below?(bands: Band[]): ComponentChildren;
}

/** Beyond Latin, Greek and Cyrillic, a character may be twice as wide. */
const textWidth = (text: string) => 8 * text.replace(/[^ -\u1fff]/gu, '..').length;

function layOut(nodes: TreeNode[], left: number) {
  const boxes = new Map<TreeNode, { x: number; y: number; width: number }>();
  const columns: Band[] = [];
  let [x, rows] = [left, 1];
  for (let step = 0; step <= lastStep(nodes); step++) {
    const column = nodes.filter((node) => node.step === step).sort((a, b) => b.sum - a.sum);
    const width = step === 0 ? ROOT_WIDTH : Math.max(MIN_WIDTH, ...column.map((node) => textWidth(node.label) + 18));
    for (const [rank, node] of column.entries()) boxes.set(node, { x, y: TOP + rank * ROW_HEIGHT, width });
    columns.push({ x, width });
    x += width + GAP;
    rows = Math.max(rows, column.length);
  }
  return {
    boxes: nodes.map((node) => boxes.get(node) as { x: number; y: number; width: number }),
    columns,
    width: x - GAP + 2,
    height: TOP + rows * ROW_HEIGHT,
  };
}

/** The nodes that lead to a hypothesis that is running or has finished at this step. */
function survivors(nodes: TreeNode[], step: number): Set<number> {
  const alive = new Set<number>();
  for (const [id, node] of nodes.entries()) {
    if (node.fate === 'finished' ? node.step > step : node.fate === 'pruned' || node.step !== step) continue;
    for (let at = id; at >= 0; at = nodes[at].parent) alive.add(at);
  }
  return alive;
}

export function Tree({ nodes, step, best, greedy, stepNames, probabilities, growing, below }: Props) {
  const { boxes, columns, width, height } = layOut(nodes, below ? MARGIN : 2);
  const alive = survivors(nodes, step);
  const bestPath = pathOf(nodes, step === columns.length - 1 ? best : []);
  const greedyPath = pathOf(nodes, greedy);
  const shown = [...nodes.entries()].filter(([id, node]) => id > 0 && node.step <= step);
  const stateOf = (id: number) => (nodes[id].fate === 'kept' && !alive.has(id) ? 'dropped' : nodes[id].fate);
  const sumText = ({ sum }: TreeNode) => (probabilities ? percent(sum) : signed(sum));

  const scroller = useRef<HTMLElement>(null);
  const rightEdge = columns[step].x + columns[step].width + GAP;
  const before = useRef({ step, nodes });
  useEffect(() => {
    // A new search leaves the view where it is; otherwise it follows the step.
    const moved = step !== before.current.step && (growing || nodes === before.current.nodes);
    if (moved) scroller.current?.scrollTo({ left: rightEdge - scroller.current.clientWidth });
    before.current = { step, nodes };
  }, [step, nodes, rightEdge]);

  function edge(id: number, className: string, shift = 0) {
    const [from, to] = [boxes[nodes[id].parent], boxes[id]];
    const [x, y, endY] = [from.x + from.width, from.y + NODE_HEIGHT / 2 + shift, to.y + NODE_HEIGHT / 2 + shift];
    return (
      <path class={`edge ${className}`} d={`M${x} ${y}C${x + GAP / 2} ${y} ${x + GAP / 2} ${endY} ${to.x} ${endY}`} />
    );
  }
  const latest = shown
    .filter(([, node]) => node.step === step)
    .map(([, node]) => `${node.label} ${sumText(node)} ${node.fate}`);

  return (
    <>
      <Scroller label="Tree of hypotheses" element={scroller}>
        <div class="drawing" style={{ '--tree-gap': `${GAP}px` }}>
          <svg class="tree" width={width} height={height} role="img" aria-label={`Step ${step}: ${latest.join('; ')}`}>
            {columns.slice(1).map((column, i) => (
              <text class={i + 1 === step ? 'step now' : 'step'} x={column.x + column.width / 2} y={14}>
                {stepNames?.[i] ?? `step ${i + 1}`}
              </text>
            ))}
            {shown.map(([id]) => !bestPath.has(id) && edge(id, stateOf(id)))}
            {shown.map(([id]) => greedyPath.has(id) && edge(id, 'greedy', 5))}
            {shown.map(([id]) => bestPath.has(id) && edge(id, 'best'))}
            <circle cx={columns[0].x + ROOT_WIDTH / 2} cy={TOP + NODE_HEIGHT / 2} r={ROOT_WIDTH / 2} />
            {shown.map(([id, node]) => (
              <g
                key={id}
                class={`node ${stateOf(id)} ${bestPath.has(id) ? 'best' : ''}`}
                transform={`translate(${boxes[id].x} ${boxes[id].y})`}
              >
                <rect width={boxes[id].width} height={NODE_HEIGHT} rx={8} />
                <text x={boxes[id].width / 2} y={16}>
                  {node.label}
                </text>
                <text class="value" x={boxes[id].width / 2} y={31}>
                  {sumText(node)}
                </text>
              </g>
            ))}
          </svg>
          {below?.(columns.slice(1).map(({ x, width }) => ({ x: x - GAP / 2, width: width + GAP })))}
        </div>
      </Scroller>
      <ul class="legend">
        {Object.entries(LEGEND)
          .filter(([state]) => state !== 'pruned' || nodes.some(({ fate }) => fate === state))
          .map(([state, name]) => (
            <li key={state} class={state}>
              {name}
            </li>
          ))}
      </ul>
    </>
  );
}
