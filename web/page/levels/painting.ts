// Changes to a level's cells. Whether the level still makes sense is for its survey to say.

import type { Cell, Holes, Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import { emptyAndStone, emptyCells, holesOf, isCellList, isSameCell, makesHoles } from "./tiles";

export const BRUSHES = {
  card: "Card",
  empty: "Empty",
  hole: "Hole",
  stone: "Stone",
  sliding: "Sliding stone",
  ice: "Ice",
};

export type Brush = keyof typeof BRUSHES;

/** The ids that a card can be painted with. There is at least one. */
export function cardIds(...levels: PlainLevel[]): Id[] {
  const [level] = levels as [PlainLevel];
  if (level.fill !== undefined) return [level.fill as Id];
  const isCard = (id: Id): boolean => !emptyAndStone(level).flat().includes(id);
  const ids = [...new Set(levels.flatMap((it) => it.grid.flat()))].filter(isCard);
  const order = new Intl.Collator(undefined, { numeric: true });
  return ids.length > 0
    ? ids.sort((a, b) => order.compare(String(a), String(b)))
    : [1, 2, 3].filter(isCard);
}

/** `cell` counts the padding. Ice keeps the card that is there, and otherwise gets `card`. */
export function painted(level: PlainLevel, cell: Cell, brush: Brush, card: Id): PlainLevel {
  const old = level.grid[cell[0]]?.[cell[1]] as Id;
  const keptOrFirst = (ids: Id[]): Id => (ids.includes(old) ? old : (ids[0] as Id));
  const [empty, stone] = emptyAndStone(level).map(keptOrFirst) as [Id, Id];
  const ice = old === empty || old === stone ? card : old;
  const id = { card, empty, hole: empty, stone, sliding: stone, ice }[brush];
  const listed = (cells: Cell[] = [], belongs: boolean): Cell[] | undefined => {
    if (!isCellList(cells)) return belongs ? [cell] : cells;
    const others = cells.filter((other) => !isSameCell(other, cell));
    const all = belongs ? [...others, cell].sort((a, b) => a[0] - b[0] || a[1] - b[1]) : others;
    return all.length > 0 ? all : undefined;
  };
  const next = {
    ...level,
    grid: level.grid.map((ids, row) => (row === cell[0] ? ids.with(cell[1], id) : ids)),
    frozen_cells: listed(level.frozen_cells, brush === "ice"),
    sliding_stones: listed(level.sliding_stones, brush === "sliding"),
    holes: brush === "hole" && !makesHoles(level) ? "stop" : level.holes,
  };
  // With no list, every empty cell is a hole.
  const holes = listed(holesOf(level), brush === "hole") ?? [];
  const needsList = makesHoles(next) && holes.length < emptyCells(next).length;
  return { ...next, hole_cells: needsList ? holes : undefined };
}

/** A level that has no holes can have no list of them. One that gets holes again gets its `earlier` list back. */
export function withHoles(level: PlainLevel, holes?: Holes, earlier?: Cell[]): PlainLevel {
  const next = { ...level, holes };
  if (!makesHoles(next)) return { ...next, hole_cells: undefined };
  if (makesHoles(level) || !earlier) return next;
  const wasHole = (cell: Cell): boolean => earlier.some((hole) => isSameCell(hole, cell));
  return { ...next, hole_cells: emptyCells(level).filter(wasHole) };
}

/** The cells on a straight way from one cell to another, the last but not the first. */
export function cellsBetween([row, col]: Cell, [lastRow, lastCol]: Cell): Cell[] {
  const steps = Math.max(Math.abs(lastRow - row), Math.abs(lastCol - col));
  const at = (from: number, to: number, step: number): number =>
    Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps }, (_, step) => [
    at(row, lastRow, step + 1),
    at(col, lastCol, step + 1),
  ]);
}

/** Swaps that turn one grid into another which has the same ids. */
export function swapsBetween(before: Id[][], after: Id[][]): [Cell, Cell][] {
  const [ids, wanted, cols] = [before.flat(), after.flat(), before[0]?.length ?? 1];
  const cell = (place: number): Cell => [Math.floor(place / cols), place % cols];
  const swaps: [Cell, Cell][] = [];
  for (const [place, id] of wanted.entries()) {
    if (ids[place] === id) continue;
    const sources = [...ids.keys()].filter((at) => ids[at] === id && wanted[at] !== id);
    const source = sources.find((at) => wanted[at] === ids[place]) ?? (sources[0] as number);
    [ids[source], ids[place]] = [ids[place] as Id, id];
    swaps.push([cell(place), cell(source)]);
  }
  return swaps;
}
