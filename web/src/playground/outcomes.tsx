import { count, percent, signed } from '../ui/format';
import { Card } from '../ui/layout';
import type { Path, SearchResult } from './types';

function Tokens({ path, exact }: { path: Path; exact: Path }) {
  const hidden = path.length - path.words.length;
  return (
    <p class="tokens">
      {path.words.flatMap((word, i) => [
        path.tokens[i] === exact.tokens[i] ? <span>{word}</span> : <mark>{word}</mark>,
        ' ',
      ])}
      {hidden > 0 && <small>and {count(hidden, 'more token')}</small>}
    </p>
  );
}

export function Outcomes({ result: { greedy, beam, exact, probabilities } }: { result: SearchResult }) {
  const outcomes = [
    { title: 'Greedy', tone: 'greedy', path: greedy },
    { title: 'Beam', tone: 'beam', path: beam[0] },
    { title: 'Exact', tone: 'exact', path: exact },
  ];
  return (
    <div class="thirds">
      {outcomes.map(({ title, tone, path }) => {
        if (!path)
          return (
            <Card key={title} title={title} tone={tone} aside={<span class="badge">Dead end</span>}>
              <p class="muted">No token may follow what it kept.</p>
            </Card>
          );
        const best = exact.score - path.score < 1e-6;
        const verdict = <span class={best ? 'badge good' : 'badge'}>{best ? 'Best possible' : 'Misses the best'}</span>;
        return (
          <Card key={title} title={title} tone={tone} aside={verdict}>
            <Tokens path={path} exact={best ? path : exact} />
            <p class="figures">
              {probabilities && (
                <span>
                  probability <b>{percent(path.logProb)}</b>
                </span>
              )}
              <span>
                score <b>{signed(path.score)}</b>
              </span>
            </p>
          </Card>
        );
      })}
    </div>
  );
}

export function Ranking({ result: { beam, probabilities } }: { result: SearchResult }) {
  return (
    <Card title="The beam’s results" aside={<small>score</small>}>
      <ol class="ranked">
        {beam.map((path) => (
          <li>
            <Tokens path={path} exact={beam[0]} />
            <b>
              {signed(path.score)}
              {probabilities && <small class="share">{percent(path.logProb)}</small>}
            </b>
          </li>
        ))}
      </ol>
      <small>
        {beam.length > 0
          ? 'Best first. Tokens that differ from the best are marked.'
          : 'There are none. Try a wider beam.'}
      </small>
    </Card>
  );
}
