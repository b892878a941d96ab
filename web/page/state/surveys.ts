// Surveys levels on every core, and keeps each survey in the browser's storage, so that a reload loses none.

import { clear, createStore, get, getMany, keys, set } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";
import type { LevelSurvey, ListedLevel } from "#by-level";
import { messageOf } from "../work/errors";
import { CORES, inWorker } from "../work/pool";
import { type Run, textOf } from "./project";
import { attempt } from "./storage";

const REDRAW_MS = 200;
/** Past this many, the stored surveys are dropped when the page is next opened. */
const MOST_STORED = 20_000;

const surveys = new Map<string, LevelSurvey>();
const texts = new WeakMap<ListedLevel, string>();

/** Another build of the page has another address, and its engine may give other figures. */
const store = attempt(async () => {
  const opened = createStore("boardsift-surveys", "surveys");
  const isOurs = (await get("build", opened)) === import.meta.url;
  if (!isOurs || (await keys(opened)).length > MOST_STORED) await clear(opened);
  await set("build", import.meta.url, opened);
  return opened;
});

function keyOf(level: ListedLevel, { count, seed, budget }: Run): string {
  texts.set(level, texts.get(level) ?? textOf(level));
  return `${count} ${seed} ${budget} ${texts.get(level)}`;
}

export function surveyOf(level: ListedLevel, run: Run): LevelSurvey | undefined {
  return surveys.get(keyOf(level, run));
}

async function loadStored(levels: ListedLevel[], run: Run): Promise<void> {
  const [opened, wanted] = [
    await store,
    levels.map((level) => keyOf(level, run)).filter((key) => !surveys.has(key)),
  ];
  const found = opened && (await attempt(() => getMany<LevelSurvey | undefined>(wanted, opened)));
  for (const [place, survey] of found?.entries() ?? []) {
    if (survey) surveys.set(wanted[place] as string, survey);
  }
}

async function surveyAndStore(level: ListedLevel, run: Run, signal: AbortSignal): Promise<void> {
  const [survey, opened] = [await inWorker("surveyLevel", [level, run], signal), await store];
  surveys.set(keyOf(level, run), survey);
  if (opened) attempt(() => set(keyOf(level, run), survey, opened));
}

/** Redraws its component as `surveyOf` gains these levels. It gives the cause if they cannot be surveyed. */
export function useSurveys(levels: ListedLevel[], run: Run, isStopped = false): string | undefined {
  const [, redraw] = useState({});
  const [error, setError] = useState<string>();
  useEffect(() => {
    setError(undefined);
    const [stop, queue] = [new AbortController(), (isStopped ? [] : levels).values()];
    let drawnAt = 0;
    const lane = async (): Promise<void> => {
      for (const level of queue) {
        if (surveyOf(level, run)) continue;
        await surveyAndStore(level, run, stop.signal);
        const wait = drawnAt + REDRAW_MS - performance.now();
        // A time in the future is that of a redraw which is on its way.
        if (wait <= REDRAW_MS) {
          drawnAt = performance.now() + Math.max(wait, 0);
          setTimeout(() => redraw({}), wait);
        }
      }
    };
    const surveyAll = async (): Promise<void> => {
      await loadStored(levels, run);
      redraw({});
      await Promise.all(Array.from({ length: CORES }, lane));
    };
    surveyAll().catch((cause: unknown) => {
      if (!stop.signal.aborted) setError(messageOf(cause));
      stop.abort();
    });
    return () => stop.abort();
  }, [levels, run, isStopped]);
  return error;
}
