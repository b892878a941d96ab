// Runs jobs in workers. A search cannot be interrupted, so a job is stopped by ending its worker.

import type { jobs } from "./jobs";

export type Jobs = typeof jobs;
export type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

export const CORES = navigator.hardwareConcurrency || 2;
/** A job that is no longer wanted has this long to end by itself, which spares a new worker. */
const GRACE_MS = 300;

const idle: Worker[] = [];

export function inWorker<Name extends keyof Jobs>(
  name: Name,
  args: Parameters<Jobs[Name]>,
  signal: AbortSignal,
): Promise<Result<Name>> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker =
      idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    let ending: number | undefined;
    const abort = (): void => {
      ending = setTimeout(() => {
        worker.onmessage = null;
        worker.terminate();
      }, GRACE_MS);
      reject(signal.reason);
    };
    signal.addEventListener("abort", abort);
    worker.onerror = () => reject(new Error("A worker could not start. Reload the page."));
    worker.onmessage = ({ data }) => {
      clearTimeout(ending);
      signal.removeEventListener("abort", abort);
      if (idle.length <= CORES) idle.push(worker);
      else worker.terminate();
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.value);
    };
    worker.postMessage([name, args]);
  });
}
