// The levels of the project as they stand, each with its survey so far.

import { useMemo } from "preact/hooks";
import type { LevelSurvey, ListedLevel } from "#by-level";
import { titleOf } from "../levels/format";
import { useJob } from "../work/useJob";
import { useDraft } from "./drafts";
import { withEdit } from "./editing";
import { copiesOf, textOf } from "./project";
import { surveyOf, useSurveys } from "./surveys";
import type { ProjectState } from "./useProject";

export interface PackLevel {
  /** From 0. */
  place: number;
  title: string;
  /** As it was read, and with any edits. */
  original: ListedLevel;
  current: ListedLevel;
  survey?: LevelSurvey;
}

export interface Pack {
  levels: PackLevel[];
  notes: string[];
  error?: string;
  isReading: boolean;
  surveyed: number;
  isStopped: boolean;
  setStopped(isStopped: boolean): void;
}

const NONE: ListedLevel[] = [];

export function usePack({ project: { files, reading, run, edits } }: ProjectState): Pack {
  const listing = useJob(
    "listLevels",
    useMemo(() => [files, reading], [files, reading]),
  );
  const originals = listing.value?.levels ?? NONE;
  // A stop holds for the survey that it was meant for, and not for the next one.
  const [stopped, setStopped] = useDraft("stopped survey", "");
  const survey = textOf([copiesOf(files), reading, run]);
  const isStopped = stopped === survey;
  // The edits have a queue of their own, so that none has to wait for a long pack or restart it.
  const error = useSurveys(originals, run, isStopped);
  const edited = useMemo(
    () => originals.map((original, place) => edits[place] && withEdit(original, edits[place])),
    [originals, edits],
  );
  const editError = useSurveys(
    useMemo(() => edited.filter((level) => level !== undefined), [edited]),
    run,
  );
  const levels = originals.map((original, place) => {
    const current = edited[place] ?? original;
    return { place, title: titleOf(current), original, current, survey: surveyOf(current, run) };
  });
  return {
    levels,
    notes: listing.value?.notes ?? [],
    error: listing.error ?? error ?? editError,
    isReading: listing.isBusy,
    surveyed: levels.filter((level) => level.survey).length,
    isStopped,
    setStopped: (wanted) => setStopped(wanted ? survey : ""),
  };
}
