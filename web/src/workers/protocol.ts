// Each worker does one kind of job: it takes a request, may report progress, and ends with a result or a problem.

export interface Problem {
  message: string;
  /** The label of the control that is at fault, under which the message is shown. */
  at?: string;
  /** Neighbouring cells of a table, and which of them is at fault. */
  excerpt?: { cells: string[]; bad: number };
  /** Makes it a question. Each answer changes some settings. */
  answers?: { label: string; change: object }[];
  /** Whether the worker can take no more jobs. */
  fatal?: boolean;
}

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export type Job<Request, Result, Progress = never> = (
  request: Request,
  report: (progress: Progress) => void,
) => Result | Promise<Result>;

export type Reply<Result, Progress> = { progress: Progress } | { result: Result } | { problem: Problem };

export function asProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return { message: error instanceof Error ? error.message : String(error) };
}

export function serve<Request, Result, Progress>(job: Job<Request, Result, Progress>): void {
  const reply = (message: Reply<Result, Progress>) => postMessage(message);
  addEventListener('message', async ({ data }) => {
    // Downloads go on reporting after one of them has failed the job.
    let ended = false;
    try {
      reply({ result: await job(data, (progress) => ended || reply({ progress })) });
    } catch (error) {
      reply({ problem: asProblem(error) });
    }
    ended = true;
  });
}
