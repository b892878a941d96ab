import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./errors";
import { inWorker, type Jobs, type Result } from "./pool";

/** The delay of a job whose arguments are being typed. */
export const TYPING_MS = 250;

export interface JobState<Value> {
  /** Neither is there while the job is busy. */
  value?: Value;
  error?: string;
  isBusy: boolean;
}

/**
 * Runs a job whenever `args` is a new array, and stops the one before. `null` runs none.
 * It waits for `delayMs` first, so that typing starts no job for each letter.
 */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  args: Parameters<Jobs[Name]> | null,
  delayMs = 0,
): JobState<Result<Name>> {
  const [done, setDone] = useState<{ args: unknown; value?: Result<Name>; error?: string }>();
  useEffect(() => {
    if (!args) return;
    const stop = new AbortController();
    const run = async (): Promise<void> => {
      try {
        setDone({ args, value: await inWorker(name, args, stop.signal) });
      } catch (cause) {
        if (!stop.signal.aborted) setDone({ args, error: messageOf(cause) });
      }
    };
    const start = setTimeout(run, delayMs);
    return () => {
      clearTimeout(start);
      stop.abort();
    };
  }, [name, args, delayMs]);
  return done && done.args === args ? { ...done, isBusy: false } : { isBusy: args !== null };
}
