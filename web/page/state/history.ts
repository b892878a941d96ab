// The steps that led to a pack as it stands, for undo and redo.

import type { ListedLevel } from "#by-level";
import { titleOf } from "../levels/format";
import { copiesOf, type Project, textOf } from "./project";

const MOST_STEPS = 200;

export interface History {
  past: Project[];
  present: Project;
  future: Project[];
  /** The number of times that it has changed. */
  revision: number;
}

/** It is applied to the history in storage too, which another tab may have changed meanwhile. */
export type Step = (history: History) => History;

export function startedWith(present: Project): History {
  return { past: [], present, future: [], revision: 0 };
}

export function changed(part: (project: Project) => Partial<Project>): Step {
  return (history) => {
    const { past, present, revision } = history;
    const next = { ...present, ...part(present) };
    if (!difference(present, next)) return history;
    return {
      past: [...past, present].slice(-MOST_STEPS),
      present: next,
      future: [],
      revision: revision + 1,
    };
  };
}

export const undone: Step = (history) => {
  const { past, present, future, revision } = history;
  const previous = past.at(-1);
  if (!previous) return history;
  return {
    past: past.slice(0, -1),
    present: previous,
    future: [present, ...future],
    revision: revision + 1,
  };
};

export const redone: Step = (history) => {
  const {
    past,
    present,
    future: [next, ...future],
    revision,
  } = history;
  return next
    ? { past: [...past, present], present: next, future, revision: revision + 1 }
    : history;
};

export interface Difference {
  words: string;
  /** The place of the level, if only one differs. */
  place?: number;
}

/** What one step changed, if anything. */
export function difference(a: Project, b: Project): Difference | undefined {
  if (copiesOf(a.files) !== copiesOf(b.files))
    return { words: "the reading of another copy of the files" };
  if (textOf(a.reading) !== textOf(b.reading))
    return { words: "the change to how the pack is read" };
  if (textOf(a.run) !== textOf(b.run)) return { words: "the change to the settings" };
  const edited = Object.entries<ListedLevel>({ ...a.edits, ...b.edits });
  const differ = (place: number): boolean =>
    a.edits[place] !== b.edits[place] && textOf(a.edits[place]) !== textOf(b.edits[place]);
  const [first, second] = edited.filter(([place]) => differ(Number(place)));
  if (second) return { words: "an edit of several levels" };
  return first && { words: `an edit of ${titleOf(first[1])}`, place: Number(first[0]) };
}
