// What each cell of a level or a board looks like.

import type { Board, Cell, Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";

export type Look = "empty" | "card" | "stone" | "sliding" | "phone" | "runner" | "agent";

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

/** A plain level has one id for each, which is in an array if it is `null`. */
export function emptyAndStone({ empty = 0, stone = -1 }: PlainLevel): [Id, Id] {
  return [[empty].flat()[0] as Id, [stone].flat()[0] as Id];
}

/** A file may use the name of a list of cells for something else, which boardsift then does not read. */
export function isCellList(value: unknown): value is Cell[] {
  return Array.isArray(value) && value.every((cell) => Array.isArray(cell) && cell.length === 2);
}

export function isSameCell(a: Cell | undefined, b: Cell): boolean {
  return a?.[0] === b[0] && a[1] === b[1];
}

/** Padding included. */
export function tilesOfLevel(level: PlainLevel): Tile[][] {
  const [empty, stone] = emptyAndStone(level);
  const [frozen, sliding] = [level.frozen_cells, level.sliding_stones].map(
    (it) => new Set(isCellList(it) ? it.map(String) : []),
  );
  const hasLabels = !isShape(level);
  return level.grid.map((ids, row) =>
    ids.map((id, col) => {
      const stoneLook = sliding?.has(`${row},${col}`) ? "sliding" : "stone";
      const look = id === empty ? "empty" : id === stone ? stoneLook : "card";
      const label = look === "card" && hasLabels ? String(id) : "";
      return { look, label, isFrozen: frozen?.has(`${row},${col}`) ?? false };
    }),
  );
}

export function withoutPadding(level: PlainLevel): Tile[][] {
  const inner = <Item>(items: Item[]): Item[] =>
    items.slice(level.padding, items.length - (level.padding ?? 0));
  return inner(tilesOfLevel(level)).map(inner);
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
