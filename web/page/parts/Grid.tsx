// A board at full size, with its links. Its cells are buttons, which the arrow keys move among.

import type { Cell, Move } from "boardsift";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Face, facesOf } from "../levels/faces";
import { cellName } from "../levels/format";
import { isSameCell, type Tile } from "../levels/tiles";
import { useDraft } from "../state/drafts";
import { Switch } from "./fields";

const WORDS = {
  empty: "empty",
  hole: "hole",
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
/** In pixels. A finger cannot pick a smaller cell, so a wider board scrolls. */
const LEAST_SIDE = 36;

interface Props {
  label: string;
  tiles: Tile[][];
  /** Every kind that it may show, so that each keeps its face as the others leave. */
  kinds: string[];
  /** Leaves room for links around the board. */
  hasRing?: boolean;
  /** For each cell in reading order, how often it kept its card. */
  shades?: number[];
  marked?: Cell[];
  link?: Move;
  /** Whether the link is that of a move which has been made. */
  isLinkPast?: boolean;
  onPick?(cell: Cell): void;
  /** Hears of each cell that a mouse is pressed on or dragged over. Such a press picks no cell. */
  onDrag?(cell: Cell, isStart: boolean): void;
}

export function Grid({
  label,
  tiles,
  kinds,
  hasRing,
  shades,
  marked,
  link,
  isLinkPast,
  onPick,
  onDrag,
}: Props): VNode {
  const [rows, cols, ring] = [tiles.length, tiles[0]?.length ?? 0, hasRing ? 0.6 : 0];
  const [focus, setFocus] = useState(0);
  const [isDragged, setDragged] = useState(false);
  const [isFitted, setFitted] = useDraft("fit boards", false);
  const faces = facesOf(kinds);

  const cellButton = (tile: Tile, cell: Cell): VNode => {
    const place = cell[0] * cols + cell[1];
    const shade = tile.look === "card" ? (shades?.[place] ?? 0) : 0;
    const isMarked = marked?.some((other) => isSameCell(other, cell));
    const { text, hue } = faces.get(tile.label) ?? { text: tile.label, hue: 200 };
    const words = [
      cellName(cell),
      tile.isFrozen && "frozen",
      WORDS[tile.look],
      tile.look === "card" && tile.label,
      isMarked && "marked",
      shade > 0 && `left in ${Math.round(100 * shade)}% of games`,
    ];
    const drag = (event: PointerEvent): void => {
      const [isMouse, isStart] = [
        event.pointerType === "mouse" && event.buttons === 1,
        event.type === "pointerdown",
      ];
      if (isStart) setDragged(isMouse && !!onDrag);
      if (isMouse) onDrag?.(cell, isStart);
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
        style={{ "--hue": hue, "--shade": shade, "--letters": Math.max(2, [...text].length) }}
        aria-label={words.filter(Boolean).join(" ")}
        title={text === tile.label ? undefined : tile.label}
        tabIndex={place === Math.min(focus, rows * cols - 1) ? 0 : -1}
        onFocus={() => setFocus(place)}
        // A click that comes from the keyboard has a `detail` of 0.
        onClick={(event) => (event.detail === 0 || !isDragged) && onPick?.(cell)}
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
        <span>{text || (shade >= 0.005 ? `${Math.round(100 * shade)}%` : "")}</span>
      </button>
    );
  };

  const across = cols + 2 * ring;
  const within = (at: number, side: number): number =>
    Math.max(-ring / 2, Math.min(at + 0.5, side + ring / 2));
  const points =
    link &&
    [link.from, ...link.corners, link.to].map(
      ([row, col]) => `${within(col, cols)},${within(row, rows)}`,
    );
  return (
    <>
      <div class="scrolls">
        <div
          class="board"
          style={{ "--cols": cols, "--ring": ring, "--least": `${isFitted ? 0 : LEAST_SIDE}px` }}
        >
          <fieldset aria-label={label}>
            {tiles.flatMap((line, row) => line.map((tile, col) => cellButton(tile, [row, col])))}
          </fieldset>
          {points && (
            <svg
              class={isLinkPast ? "link past" : "link"}
              viewBox={`${-ring} ${-ring} ${across} ${rows + 2 * ring}`}
              aria-hidden="true"
            >
              <polyline points={points.join(" ")} />
            </svg>
          )}
        </div>
      </div>
      {(across + 1) * LEAST_SIDE > Math.min(innerWidth, 560) && (
        <Switch label="Shrink the board to fit" value={isFitted} onChange={setFitted} />
      )}
      <Legend faces={faces} />
    </>
  );
}

/** Spells out the ids that were too long for their cards. */
function Legend({ faces }: { faces: Map<string, Face> }): VNode | null {
  const shortened = [...faces].filter(([id, { text }]) => id !== text);
  if (shortened.length === 0) return null;
  return (
    <p>
      <small>{shortened.map(([id, { text }]) => `${text} is ${id}`).join(", ")}.</small>
    </p>
  );
}
