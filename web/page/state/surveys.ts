// Surveys levels on every core, and remembers each survey for as long as its level exists.

import { useEffect, useState } from "preact/hooks";
import type { LevelSurvey, ListedLevel } from "#by-level";
import { messageOf } from "../work/errors";
import { CORES, inWorker } from "../work/pool";
import type { Run } from "./project";

const REDRAW_MS = 200;

const surveys = new WeakMap<ListedLevel, Map<string, LevelSurvey>>();

function keyOf({ count, seed, budget }: Run): string {
  return `${count} ${seed} ${budget}`;
}

export function surveyOf(level: ListedLevel, run: Run): LevelSurvey | undefined {
  return surveys.get(level)?.get(keyOf(run));
}

/** Redraws its component as `surveyOf` gains these levels. It gives the cause if they cannot be surveyed. */
export function useSurveys(levels: ListedLevel[], run: Run, isStopped = false): string | undefined {
  const [, redraw] = useState({});
  const [error, setError] = useState<string>();
  useEffect(() => {
    setError(undefined);
    const stop = new AbortController();
    const queue = levels.filter((level) => !isStopped && !surveyOf(level, run)).values();
    let drawnAt = 0;
    const lane = async (): Promise<void> => {
      for (const level of queue) {
        const survey = await inWorker("surveyLevel", [level, run], stop.signal);
        surveys.set(level, (surveys.get(level) ?? new Map()).set(keyOf(run), survey));
        const wait = drawnAt + REDRAW_MS - performance.now();
        // A time in the future is that of a redraw which is on its way.
        if (wait <= REDRAW_MS) {
          drawnAt = performance.now() + Math.max(wait, 0);
          setTimeout(() => redraw({}), wait);
        }
      }
    };
    Promise.all(Array.from({ length: CORES }, lane)).catch((cause: unknown) => {
      if (!stop.signal.aborted) setError(messageOf(cause));
      stop.abort();
    });
    return () => stop.abort();
  }, [levels, run, isStopped]);
  return error;
}
