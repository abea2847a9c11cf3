import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Problem, Reply } from './protocol';

export interface JobState<Request, Result, Progress> {
  busy?: boolean;
  cancelled?: boolean;
  progress?: Progress;
  result?: Result;
  problem?: Problem;
  /** The request that is running, or that ran last. */
  started?: Request;
  /** The request that the result or the problem belongs to. */
  answered?: Request;
}

/** How long a job may run on after a newer request, before its worker and all that it has cached are given up. */
const GRACE_MILLISECONDS = 5000;

/** Runs one request at a time in a worker. Of those that arrive meanwhile, only the newest is kept. */
class Runner<Request, Result, Progress> {
  #worker?: Worker;
  #running = false;
  #waiting?: { request: Request; timer: number };

  constructor(
    readonly WorkerClass: new () => Worker,
    readonly update: (
      change: (state: JobState<Request, Result, Progress>) => JobState<Request, Result, Progress>,
    ) => void,
  ) {}

  run = (request: Request): void => {
    if (this.#running) {
      const timer = this.#waiting?.timer ?? window.setTimeout(() => this.#next(true), GRACE_MILLISECONDS);
      this.#waiting = { request, timer };
      return;
    }
    this.#running = true;
    this.update(({ result, problem, answered }) => ({ busy: true, started: request, result, problem, answered }));
    this.#worker ??= new this.WorkerClass();
    this.#worker.onmessage = ({ data }) => this.#receive(request, data);
    this.#worker.onerror = ({ message = 'A part of this page did not load. Try again.' }) =>
      this.#receive(request, { problem: { message, fatal: true } });
    this.#worker.postMessage(request);
  };

  /** Ending the worker is the one way to stop a download or a model at once. */
  cancel = (): void => {
    this.update(() => ({ cancelled: true }));
    clearTimeout(this.#waiting?.timer);
    this.#waiting = undefined;
    this.#next(true);
  };

  #receive(answered: Request, reply: Reply<Result, Progress>): void {
    if ('progress' in reply) this.update((state) => ({ ...state, ...reply }));
    else {
      this.update(() => ({ ...reply, started: answered, answered }));
      this.#next('problem' in reply && reply.problem.fatal === true);
    }
  }

  #next(endWorker: boolean): void {
    if (endWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    const waiting = this.#waiting;
    clearTimeout(waiting?.timer);
    this.#waiting = undefined;
    this.#running = false;
    if (waiting) this.run(waiting.request);
  }
}

/** A job that the user starts. */
export function useJob<Request, Result, Progress = never>(WorkerClass: new () => Worker) {
  type State = JobState<Request, Result, Progress>;
  const [state, update] = useState<State>({});
  const { run, cancel } = useMemo(() => new Runner<Request, Result, Progress>(WorkerClass, update), [WorkerClass]);
  useEffect(() => cancel, [cancel]);
  return { ...state, run, cancel };
}

/** A job that runs again whenever its request changes. */
export function useLiveJob<Request, Result>(WorkerClass: new () => Worker, request: Request | undefined) {
  const { run, ...state } = useJob<Request, Result>(WorkerClass);
  useEffect(() => {
    if (request) run(request);
  }, [run, request]);
  return state;
}

/** Whether two requests ask the same. A source is known by its id. */
export function isSame(a: unknown, b: unknown): boolean {
  const keyOf = (request: unknown) => JSON.stringify(request, (key, value) => (key === 'content' ? undefined : value));
  return keyOf(a) === keyOf(b);
}
