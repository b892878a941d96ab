// What each cell of a level or a board looks like.

import type { Board, Cell, Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";

export type Look = "empty" | "hole" | "card" | "stone" | "sliding" | "phone" | "runner" | "agent";

export interface Tile {
  look: Look;
  /** A card's id. Those of a shape have none. */
  label: string;
  isFrozen: boolean;
}

const PIECES: Record<string, Look> = { "#": "stone", P: "phone", M: "runner", A: "agent" };

export function isShape(level: PlainLevel): boolean {
  return [level.kinds, level.counts, level.fill].some((key) => key !== undefined);
}

/** All the ids of its empty cells, and all those of its stones. The first of each is the one to paint with. */
export function emptyAndStone({ empty = 0, stone = -1 }: PlainLevel): [Id[], Id[]] {
  return [[empty].flat() as Id[], [stone].flat() as Id[]];
}

/** A file may use the name of a list of cells for something else, which boardsift then does not read. */
export function isCellList(value: unknown): value is Cell[] {
  return Array.isArray(value) && value.every((cell) => Array.isArray(cell) && cell.length === 2);
}

export function isSameCell(a: Cell | undefined, b: Cell): boolean {
  return a?.[0] === b[0] && a[1] === b[1];
}

export function makesHoles({ holes }: PlainLevel): boolean {
  return holes === "stop" || holes === "skip";
}

/** The cells inside its padding that are empty. */
export function emptyCells(level: PlainLevel): Cell[] {
  const [padding, [empty]] = [level.padding ?? 0, emptyAndStone(level)];
  return unpadded(level).grid.flatMap((ids, row) =>
    ids.flatMap((id, col): Cell[] => (empty.includes(id) ? [[row + padding, col + padding]] : [])),
  );
}

export function holesOf(level: PlainLevel): Cell[] {
  return makesHoles(level) ? (level.hole_cells ?? emptyCells(level)) : [];
}

/** The same level without its padding. The page draws only such levels, so that its cells have the program's names. */
export function unpadded({ padding = 0, ...level }: PlainLevel): PlainLevel {
  const inner = <Item>(items: Item[]): Item[] => items.slice(padding, items.length - padding);
  const inward = (cells?: Cell[]): Cell[] | undefined =>
    isCellList(cells) ? cells.map(([row, col]) => [row - padding, col - padding]) : cells;
  return {
    ...level,
    grid: inner(level.grid).map(inner),
    frozen_cells: inward(level.frozen_cells),
    sliding_stones: inward(level.sliding_stones),
    hole_cells: inward(level.hole_cells),
  };
}

export function tilesOfLevel(level: PlainLevel): Tile[][] {
  const [empty, stone] = emptyAndStone(level);
  const [frozen, sliding, holes] = [level.frozen_cells, level.sliding_stones, holesOf(level)].map(
    (it) => new Set(isCellList(it) ? it.map(String) : []),
  );
  const hasLabels = !isShape(level);
  return level.grid.map((ids, row) =>
    ids.map((id, col) => {
      const cell = `${row},${col}`;
      const emptyLook = holes?.has(cell) ? "hole" : "empty";
      const stoneLook = sliding?.has(cell) ? "sliding" : "stone";
      const look = empty.includes(id) ? emptyLook : stone.includes(id) ? stoneLook : "card";
      const label = look === "card" && hasLabels ? String(id) : "";
      return { look, label, isFrozen: frozen?.has(cell) ?? false };
    }),
  );
}

/** The ids of its cards. */
export function labelsOf(tiles: Tile[][]): string[] {
  return tiles.flat().flatMap(({ look, label }) => (look === "card" ? [label] : []));
}

export function tilesOfBoard(board: Board): Tile[][] {
  if (board.game === "lianliankan") return tilesOfLevel(board.toJSON() as PlainLevel);
  const tile = (id: Id): Tile => ({
    look: PIECES[String(id)] ?? "empty",
    label: "PMA".includes(String(id)) ? String(id) : "",
    isFrozen: false,
  });
  return board.grid.map((row) => row.map(tile));
}
