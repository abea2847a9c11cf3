import type { Band } from '../tree/tree';
import type { SearchResult } from './types';

const cellText = (value: number) => (value === 0 ? '' : value.toFixed(2).replace(/^0/, ''));

/** Each step's probabilities, in the band of the page that the tree gives that step. */
export function HeatMap({
  result: { heat, beam },
  step,
  bands,
}: {
  result: SearchResult;
  step: number;
  bands: Band[];
}) {
  const last = bands[bands.length - 1];
  return (
    <table class="heat" aria-label="Step probabilities" style={{ width: `${last.x + last.width}px` }}>
      <colgroup>
        <col style={{ width: `${bands[0].x}px` }} />
        {bands.map(({ width }) => (
          <col style={{ width: `${width}px` }} />
        ))}
      </colgroup>
      <tbody>
        {heat.map(({ token, label, values }) => (
          <tr key={token}>
            <th scope="row" title={label}>
              {label}
            </th>
            {values.slice(0, bands.length).map((value, column) => (
              <td>
                <span
                  class={column < step && beam[0]?.tokens[column] === token ? 'chosen' : undefined}
                  style={{ '--heat': Math.min(value, 1) }}
                >
                  {cellText(value)}
                </span>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
