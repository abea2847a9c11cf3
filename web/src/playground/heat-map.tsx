import { Scroller } from '../ui/layout';
import type { SearchResult } from './types';

const cellText = (value: number) => (value === 0 ? '' : value.toFixed(2).replace(/^0/, ''));

export function HeatMap({ result: { heat, beam, stepNames }, step }: { result: SearchResult; step: number }) {
  return (
    <Scroller label="Heat map">
      <table class="heat">
        <thead>
          <tr>
            <td />
            {heat[0].values.map((_, column) => (
              <th scope="col" class={column + 1 === step ? 'now' : undefined}>
                {stepNames?.[column] || column + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {heat.map(({ token, label, values }) => (
            <tr key={token}>
              <th scope="row">{label}</th>
              {values.map((value, column) => (
                <td
                  class={column < step && beam?.tokens[column] === token ? 'chosen' : undefined}
                  style={{ '--heat': Math.min(value, 1) }}
                >
                  {cellText(value)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
