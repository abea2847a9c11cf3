// Each worker does one kind of job: it takes a request, may report progress, and ends with a result or a problem.

export interface Problem {
  message: string;
  /** Neighbouring cells of a table, and which of them is at fault. */
  excerpt?: { cells: string[]; bad: number };
}

export type Job<Request, Result, Progress = never> = (
  request: Request,
  report: (progress: Progress) => void,
) => Result | Promise<Result>;

export type Reply<Result, Progress> = { progress: Progress } | { result: Result } | { problem: Problem };

export function asProblem(error: unknown): Problem {
  if (!(error instanceof Error)) return { message: String(error) };
  return { message: error.message, excerpt: (error as Problem).excerpt };
}

export function serve<Request, Result, Progress>(job: Job<Request, Result, Progress>): void {
  const reply = (message: Reply<Result, Progress>) => postMessage(message);
  addEventListener('message', async ({ data }) => {
    try {
      reply({ result: await job(data, (progress) => reply({ progress })) });
    } catch (error) {
      reply({ problem: asProblem(error) });
    }
  });
}
