// Changes to the levels of a project.

import type { PlainLevel } from "boardsift/levels";
import type { PackLevel } from "./pack";
import { type Project, textOf } from "./project";

/** Changes each of these levels as it then stands. One that is back as it was read has no edit. */
export function edited(
  levels: PackLevel[],
  change: (level: PlainLevel) => PlainLevel,
): (project: Project) => Partial<Project> {
  return (project) => {
    const edits = { ...project.edits };
    for (const { place, original } of levels) {
      const before = (edits[place] ?? original).level;
      const level = before && change(before);
      if (textOf(level) === textOf(original.level)) delete edits[place];
      else edits[place] = { ...original, level, problem: null };
    }
    return { edits };
  };
}

/** Gives each search ten times as many nodes. */
export function withLargerBudget({ run }: Project): Partial<Project> {
  return { run: { ...run, budget: String(10 * (Number(run.budget) || 1000)) } };
}
