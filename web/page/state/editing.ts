// Changes to the levels of a project.

import type { PlainLevel } from "boardsift/levels";
import type { ListedLevel } from "#by-level";
import type { PackLevel } from "./pack";
import { type Edit, type Project, textOf } from "./project";

/** The level as it is now read, with the keys that the edit changed. */
export function withEdit(original: ListedLevel, { base, ...edit }: Edit): ListedLevel {
  if (!base || !edit.level || !original.level) return edit;
  const [before, after] = [new Map(Object.entries(base)), new Map(Object.entries(edit.level))];
  const changes = [...before.keys(), ...after.keys()]
    .filter((key) => textOf(before.get(key)) !== textOf(after.get(key)))
    .map((key) => [key, after.get(key)]);
  return {
    ...edit,
    name: original.name,
    level: { ...original.level, ...Object.fromEntries(changes) },
  };
}

/** Changes each of these levels as it then stands. One that is back as it was read has no edit. */
export function edited(
  levels: PackLevel[],
  change: (level: PlainLevel) => PlainLevel,
): (project: Project) => Partial<Project> {
  return (project) => {
    const edits = { ...project.edits };
    for (const { place, original } of levels) {
      const edit = edits[place];
      const before = (edit ? withEdit(original, edit) : original).level;
      const level = before && change(before);
      if (textOf(level) === textOf(original.level)) delete edits[place];
      else edits[place] = { ...original, level, base: original.level, problem: null };
    }
    return { edits };
  };
}

/** Gives each search ten times as many nodes. */
export function withLargerBudget({ run }: Project): Partial<Project> {
  return { run: { ...run, budget: String(10 * (Number(run.budget) || 1000)) } };
}
