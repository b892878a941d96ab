// Changes to a level's cells. Whether the level still makes sense is for its survey to say.

import type { Cell, Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import { emptyAndStone, isCellList, isSameCell } from "./tiles";

export const BRUSHES = {
  card: "Card",
  empty: "Hole",
  stone: "Stone",
  sliding: "Sliding stone",
  ice: "Ice",
};

export type Brush = keyof typeof BRUSHES;

/** The ids that a card can be painted with. There is at least one. */
export function cardIds(...levels: PlainLevel[]): Id[] {
  const [level] = levels as [PlainLevel];
  if (level.fill !== undefined) return [level.fill as Id];
  const isCard = (id: Id): boolean => !emptyAndStone(level).includes(id);
  const ids = [...new Set(levels.flatMap((it) => it.grid.flat()))].filter(isCard);
  return ids.length > 0 ? ids : [1, 2, 3].filter(isCard);
}

/** `cell` counts the padding. Ice keeps the card that is there, and otherwise gets `card`. */
export function painted(level: PlainLevel, cell: Cell, brush: Brush, card: Id): PlainLevel {
  const [empty, stone] = emptyAndStone(level);
  const old = level.grid[cell[0]]?.[cell[1]] as Id;
  const ice = old === empty || old === stone ? card : old;
  const id = { card, empty, stone, sliding: stone, ice }[brush];
  const listed = (cells: Cell[] = [], belongs: boolean): Cell[] | undefined => {
    if (!isCellList(cells)) return belongs ? [cell] : cells;
    const others = cells.filter((other) => !isSameCell(other, cell));
    if (!belongs) return others.length > 0 ? others : undefined;
    return others.length < cells.length ? cells : [...cells, cell];
  };
  return {
    ...level,
    grid: level.grid.map((ids, row) => (row === cell[0] ? ids.with(cell[1], id) : ids)),
    frozen_cells: listed(level.frozen_cells, brush === "ice"),
    sliding_stones: listed(level.sliding_stones, brush === "sliding"),
  };
}
