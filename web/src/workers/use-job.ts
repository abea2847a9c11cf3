import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Problem, Reply } from './protocol';

export interface JobState<Result, Progress> {
  busy?: boolean;
  cancelled?: boolean;
  progress?: Progress;
  result?: Result;
  problem?: Problem;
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
    readonly update: (change: (state: JobState<Result, Progress>) => JobState<Result, Progress>) => void,
  ) {}

  run = (request: Request): void => {
    if (this.#running) {
      const timer = this.#waiting?.timer ?? window.setTimeout(() => this.#next(true), GRACE_MILLISECONDS);
      this.#waiting = { request, timer };
      return;
    }
    this.#running = true;
    this.update(({ result, problem }) => ({ busy: true, result, problem }));
    this.#worker ??= new this.WorkerClass();
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = ({ message }) => {
      this.update(() => ({ problem: { message: message ?? 'A part of this page did not load. Try again.' } }));
      this.#next(true);
    };
    this.#worker.postMessage(request);
  };

  /** Ending the worker is the one way to stop a download or a model at once. */
  cancel = (): void => {
    this.update(() => ({ cancelled: true }));
    this.#next(true);
  };

  #receive(reply: Reply<Result, Progress>): void {
    if ('progress' in reply) this.update(() => ({ busy: true, ...reply }));
    else {
      this.update(() => reply);
      this.#next(false);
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
  const [state, update] = useState<JobState<Result, Progress>>({});
  const { run, cancel } = useMemo(() => new Runner<Request, Result, Progress>(WorkerClass, update), [WorkerClass]);
  return { ...state, run, cancel };
}

/** A job that runs again whenever its request changes. */
export function useLiveJob<Request, Result>(WorkerClass: new () => Worker, request: Request) {
  const { run, ...state } = useJob<Request, Result>(WorkerClass);
  useEffect(() => run(request), [run, request]);
  return state;
}
