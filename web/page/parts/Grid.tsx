// A board at full size, with its links. Its cells are buttons, which the arrow keys move among.

import type { Cell, Move } from "boardsift";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isSameCell, type Tile } from "../levels/tiles";

const WORDS = {
  empty: "empty",
  card: "card",
  stone: "stone",
  sliding: "sliding stone",
  phone: "phone",
  runner: "runner",
  agent: "agent",
};
const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  label: string;
  tiles: Tile[][];
  /** Leaves room for links around the board. */
  hasRing?: boolean;
  /** For each cell in reading order, how often it kept its card. */
  shades?: number[];
  marked?: Cell[];
  link?: Move;
  /** Whether the link is that of a move which has been made. */
  isLinkPast?: boolean;
  onPick?(cell: Cell): void;
  /** Whether dragging the mouse picks each cell that it crosses. */
  isBrush?: boolean;
}

/** As the program names a cell: from 1. */
export function cellName([row, col]: Cell): string {
  return `r${row + 1}c${col + 1}`;
}

/** Hues a golden angle apart. The label tells kinds apart where colour cannot. */
function hue(label: string): number {
  return [...label].reduce(
    (sum, letter) => (sum * 11 + (letter.codePointAt(0) ?? 0) * 137) % 360,
    200,
  );
}

export function Grid({
  label,
  tiles,
  hasRing,
  shades,
  marked,
  link,
  isLinkPast,
  onPick,
  isBrush,
}: Props): VNode {
  const [rows, cols, ring] = [tiles.length, tiles[0]?.length ?? 0, hasRing ? 1 : 0];
  const [focus, setFocus] = useState(0);

  const cellButton = (tile: Tile, cell: Cell): VNode => {
    const place = cell[0] * cols + cell[1];
    const shade = tile.look === "card" ? (shades?.[place] ?? 0) : 0;
    const isMarked = marked?.some((other) => isSameCell(other, cell));
    const words = [
      cellName(cell),
      tile.isFrozen && "frozen",
      WORDS[tile.look],
      tile.look === "card" && tile.label,
      isMarked && "marked",
      shade > 0 && `left in ${Math.round(100 * shade)}% of stuck games`,
    ];
    const drag = (event: PointerEvent): void => {
      if (isBrush && event.pointerType === "mouse" && event.buttons === 1) onPick?.(cell);
    };
    const classes = [
      "tile",
      tile.look,
      tile.isFrozen && "frozen",
      isMarked && "marked",
      shades && !tile.label && "shaded",
      shade > 0.6 && "deep",
    ];
    return (
      <button
        key={place}
        type="button"
        class={classes.filter(Boolean).join(" ")}
        style={{
          "--hue": hue(tile.label),
          "--shade": shade,
          "--letters": Math.max(2, [...tile.label].length),
        }}
        aria-label={words.filter(Boolean).join(" ")}
        tabIndex={place === Math.min(focus, rows * cols - 1) ? 0 : -1}
        onFocus={() => setFocus(place)}
        onClick={() => onPick?.(cell)}
        onPointerDown={drag}
        onPointerEnter={drag}
        onKeyDown={(event) => {
          const [down, right] = ARROWS[event.key] ?? [0, 0];
          if (down === 0 && right === 0) return;
          event.preventDefault();
          const next = event.currentTarget.parentElement?.children[place + down * cols + right];
          if (next instanceof HTMLElement) next.focus();
        }}
      >
        <span>{tile.label || (shade > 0 ? `${Math.round(100 * shade)}%` : "")}</span>
      </button>
    );
  };

  const points =
    link && [link.from, ...link.corners, link.to].map(([row, col]) => `${col + 0.5},${row + 0.5}`);
  return (
    <div class="scrolls">
      <div class="board" style={{ "--cols": cols, "--ring": ring }}>
        <fieldset aria-label={label}>
          {tiles.flatMap((line, row) => line.map((tile, col) => cellButton(tile, [row, col])))}
        </fieldset>
        {points && (
          <svg
            class={isLinkPast ? "link past" : "link"}
            viewBox={`${-ring} ${-ring} ${cols + 2 * ring} ${rows + 2 * ring}`}
            aria-hidden="true"
          >
            <polyline points={points.join(" ")} />
          </svg>
        )}
      </div>
    </div>
  );
}
