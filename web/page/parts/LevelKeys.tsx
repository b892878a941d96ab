// The keys of a level that are not its cells.

import type { Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { DEALERS, MOVEMENTS } from "../levels/format";
import { cardIds, withHoles } from "../levels/painting";
import { isShape, makesHoles } from "../levels/tiles";
import {
  Choice,
  HolesChoice,
  NumberField,
  Problem,
  Switch,
  TextField,
  typedNumber,
} from "./fields";

interface Props {
  level: PlainLevel;
  onChange(change: (level: PlainLevel) => PlainLevel): void;
}

function wordsOf(text: string): string[] {
  return text.split(/[ ,]+/).filter((word) => word !== "");
}

/** A fixed deal that becomes a shape keeps the ids of its cards. */
function withNumber(level: PlainLevel, key: string, number: number | undefined): PlainLevel {
  const next = { ...level, [key]: number };
  if (isShape(next) === isShape(level)) return next;
  return { ...next, values: isShape(next) ? cardIds(level) : undefined };
}

export function LevelKeys({ level, onChange }: Props): VNode {
  const set = (keys: Partial<PlainLevel>): void => onChange((before) => ({ ...before, ...keys }));
  const number = (
    key: "kinds" | "copies" | "cards" | "max_shuffles",
    label: string,
    usual: string,
  ): VNode => (
    <NumberField
      label={label}
      placeholder={usual}
      value={level[key]}
      onChange={(typed) => onChange((before) => withNumber(before, key, typed))}
    />
  );
  const listedHoles = useRef(level.hole_cells);
  if (makesHoles(level)) listedHoles.current = level.hole_cells;
  const { counts, values } = level;
  return (
    <div class="fields">
      {counts ? (
        <>
          <TextField
            label="Cards of each kind"
            value={counts.join(", ")}
            onChange={(text) =>
              set({ counts: wordsOf(text).flatMap((word) => typedNumber(word) ?? []) })
            }
          />
          <button
            type="button"
            onClick={() => set({ counts: undefined, kinds: counts.length || 1 })}
          >
            Use a dealer instead
          </button>
        </>
      ) : (
        number("kinds", "Kinds", isShape(level) ? "" : "a fixed deal")
      )}
      {isShape(level) && !counts && (
        <>
          <Choice
            label="Dealer"
            choices={DEALERS}
            value={level.dealer?.trim?.().toLowerCase() ?? ""}
            onChange={(it) => set({ dealer: it || undefined })}
          />
          {number("copies", "Copies dealt at a time", "2")}
          {number("cards", "Cards", "one in each cell")}
        </>
      )}
      {isShape(level) && (
        <TextField
          label="Ids of the cards"
          placeholder="1, 2, 3, …"
          value={[values ?? []].flat().join(", ")}
          onChange={(text) =>
            set({ values: text ? (wordsOf(text).map(typedNumber) as Id[]) : undefined })
          }
        />
      )}
      <TextField
        label="Movement"
        suggestions={MOVEMENTS}
        value={level.gravity}
        onChange={(gravity) => set({ gravity: gravity || "none" })}
      />
      {number("max_shuffles", "Shuffles allowed", "any number")}
      <HolesChoice
        value={level.holes}
        onChange={(holes) => onChange((before) => withHoles(before, holes, listedHoles.current))}
      />
      {typeof (level.max_shuffles ?? 0) !== "number" && (
        <Problem text="That is no whole number, so any number of shuffles is allowed." />
      )}
      {!level.padding && (
        <Switch
          label="Links may run outside"
          value={level.outside}
          onChange={(outside) => set({ outside })}
        />
      )}
    </div>
  );
}
