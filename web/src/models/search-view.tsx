// What the views that generate text have in common.
import { Player, usePlayer } from '../tree/player';
import { lastStep, MAX_DRAWN_STEPS } from '../tree/trace';
import { Tree } from '../tree/tree';
import { Card } from '../ui/layout';
import { isSame, useJob } from '../workers/use-job';
import type { Search, SearchProgress } from './search';

/** A search that the user starts, what there is to show of it, and the request that this belongs to. */
export function useSearch<Request>(WorkerClass: new () => Worker, current: Request) {
  const job = useJob<Request, Search, SearchProgress>(WorkerClass);
  const search: Search = (job.busy ? job.progress : job.result) ?? {};
  const request = (search.nodes && job.started) || current;
  // A problem no longer holds once the settings that caused it have changed.
  const problem = !job.busy && isSame(job.answered, current) ? job.problem : undefined;
  return { job, search, request, outdated: !isSame(request, current), problem };
}

export function SearchTree({ search: { nodes, ranked, greedy }, action }: { search: Search; action: string }) {
  const player = usePlayer(nodes ? lastStep(nodes) : 0);
  return (
    <Card title="Search tree" aside={ranked && <Player {...player} />}>
      {nodes ? (
        <Tree
          // Once the search has ended, the view goes back to its start, where the best alternatives part.
          key={ranked === undefined}
          nodes={nodes}
          step={player.step}
          best={ranked?.[0].tokens}
          greedy={greedy?.tokens}
          probabilities
          growing={!ranked}
        />
      ) : (
        <p class="empty">Press “{action}”, and the tree grows here token by token.</p>
      )}
      {player.steps === MAX_DRAWN_STEPS && <small>The first {MAX_DRAWN_STEPS} steps are drawn.</small>}
    </Card>
  );
}
