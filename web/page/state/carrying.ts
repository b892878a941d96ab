// Finds each edited level again, in a pack that has been read anew.

import type { ListedLevel } from "#by-level";
import { titleOf } from "../levels/format";
import { type Project, textOf } from "./project";

export interface Carried {
  /** Each under its level's new place. */
  edits: Project["edits"];
  /** The titles of the edited levels that were not found. */
  dropped: string[];
}

/** Painted cells would make no sense over other cells. */
function cellsOf({ level }: ListedLevel): string {
  const { grid, padding, empty, stone, frozen_cells, sliding_stones, hole_cells } = level ?? {};
  return textOf([grid, padding, empty, stone, frozen_cells, sliding_stones, hole_cells]);
}

/** A level is the same one if it has the same cells, and also all the same keys, or its name, or its place. */
export function carried(
  edits: Project["edits"],
  before: ListedLevel[],
  after: ListedLevel[],
): Carried {
  const [result, cells] = [{ edits: {}, dropped: [] } as Carried, after.map(cellsOf)];
  for (const [key, edit] of Object.entries(edits)) {
    const [oldPlace, old] = [Number(key), before[Number(key)]];
    const wanted = old && cellsOf(old);
    const places = [oldPlace, ...after.keys()].filter(
      (at) => old && cells[at] === wanted && !result.edits[at],
    );
    const place =
      places.find((at) => textOf(after[at]?.level) === textOf(old?.level)) ??
      places.find((at) => old?.name !== null && after[at]?.name === old?.name) ??
      places.find((at) => at === oldPlace && before.length === after.length);
    const found = after[place ?? -1];
    if (place === undefined || !found) {
      result.dropped.push(titleOf(edit));
    } else {
      result.edits[place] = {
        ...found,
        level: edit.level,
        base: edit.base ?? old?.level,
        problem: null,
      };
    }
  }
  return result;
}
