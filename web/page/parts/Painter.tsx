// The brushes, and the cells of a level to paint with them. A drag is one change.

import type { Cell, Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { BRUSHES, type Brush, cardIds, cellsBetween, painted } from "../levels/painting";
import { isShape, tilesOfLevel, unpadded } from "../levels/tiles";
import { useDraft } from "../state/drafts";
import { useWindowEvent } from "../state/useWindowEvent";
import { Choice } from "./fields";
import { Grid } from "./Grid";

interface Props {
  level: PlainLevel;
  /** As it was read. Its kinds can be painted even when no card of theirs is left. */
  original: PlainLevel;
  shades?: number[];
  marked?: Cell[];
  onChange(change: (level: PlainLevel) => PlainLevel): void;
}

export function Painter({ level, original, shades, marked, onChange }: Props): VNode {
  const [brush, setBrush] = useDraft<Brush>("brush", "stone");
  const [chosen, setChosen] = useState<string>();
  // The cells of the drag that is under way. Many events can come between two frames.
  const [drag, [, redraw]] = [useRef<Cell[]>([]), useState({})];
  const [ids, padding] = [cardIds(level, original), level.padding ?? 0];
  const card = (ids.find((id) => JSON.stringify(id) === chosen) ?? ids[0]) as Id;
  const paint =
    (cells: Cell[]) =>
    (before: PlainLevel): PlainLevel =>
      cells.reduce(
        (it, [row, col]) => painted(it, [row + padding, col + padding], brush, card),
        before,
      );

  const dragOver = (cell: Cell, isStart: boolean): void => {
    const last = drag.current.at(-1);
    if (isStart) drag.current = [cell];
    else if (last) drag.current = [...drag.current, ...cellsBetween(last, cell)];
    redraw({});
  };
  const endDrag = (): void => {
    if (drag.current.length > 0) onChange(paint(drag.current));
    drag.current = [];
  };
  useWindowEvent("pointerup", endDrag);
  useWindowEvent("pointercancel", endDrag);

  return (
    <>
      <fieldset class="brushes">
        <legend>Paint with</legend>
        {Object.entries(BRUSHES).map(([name, words]) => (
          <label key={name}>
            <input
              type="radio"
              name="brush"
              checked={name === brush}
              onChange={() => setBrush(name as Brush)}
            />
            <span class={name === "ice" ? "tile card frozen" : `tile ${name}`} />
            {words}
          </label>
        ))}
      </fieldset>
      <Grid
        label="The level's cells"
        tiles={tilesOfLevel(unpadded(paint(drag.current)(level)))}
        kinds={isShape(level) ? [] : ids.map(String)}
        shades={shades}
        marked={marked}
        onPick={(cell) => onChange(paint([cell]))}
        onDrag={dragOver}
      />
      {["card", "ice"].includes(brush) && !isShape(level) && (
        <div class="fields">
          <Choice
            label="Kind to paint"
            choices={ids.map((id) => [JSON.stringify(id), String(id)])}
            value={JSON.stringify(card)}
            onChange={setChosen}
          />
        </div>
      )}
    </>
  );
}
