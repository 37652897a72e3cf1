import { type StateMemory, createStateMemory } from "./store/state-cache.ts";
import { MemoryBudget } from "./memory/budget.ts";

/** All that the fetcher takes from its isolate, so that a simulation can stand in for it. */
export type Platform = {
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  now: () => number;
  /** Returns the function that cancels the timer. */
  setTimer: (ms: number, callback: () => void) => () => void;
  waitUntil: (work: Promise<unknown>) => void;
  log: (line: string) => void;
  memory: StateMemory;
  budget: MemoryBudget;
};

const memory = createStateMemory();
const budget = new MemoryBudget();

export function workersPlatform(execution: Pick<ExecutionContext, "waitUntil">): Platform {
  return {
    fetch: (url, init) => fetch(url, init),
    now: () => Date.now(),
    setTimer(ms, callback) {
      const timer = setTimeout(callback, ms);
      return () => clearTimeout(timer);
    },
    waitUntil: (work) => execution.waitUntil(work),
    log: (line) => console.log(line),
    memory,
    budget,
  };
}

export function sleep(platform: Platform, ms: number): Promise<void> {
  return new Promise((resolve) => platform.setTimer(ms, resolve));
}

/** Runs `work` with a signal that aborts after `ms`, or at its end, for what it leaves running. */
export async function withDeadline<T>(
  platform: Platform,
  ms: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancelTimer = platform.setTimer(ms, () => controller.abort());
  try {
    return await work(controller.signal);
  } finally {
    cancelTimer();
    controller.abort();
  }
}

/** D1 and KV take no signal, so waiting for them has to be ended from outside. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
