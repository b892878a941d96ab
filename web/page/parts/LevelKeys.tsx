// The keys of a level that are not its cells.

import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { DEALERS, MOVEMENTS } from "../levels/format";
import { isShape } from "../levels/tiles";
import { Choice, Problem, Switch, TextField, typedNumber } from "./fields";

interface Props {
  level: PlainLevel;
  onChange(keys: Partial<PlainLevel>): void;
}

export function LevelKeys({ level, onChange }: Props): VNode {
  const number = (
    key: "kinds" | "copies" | "cards" | "max_shuffles",
    label: string,
    usual: string,
  ): VNode => (
    <TextField
      label={label}
      placeholder={usual}
      value={String(level[key] ?? "")}
      onChange={(text) => onChange({ [key]: typedNumber(text) })}
    />
  );
  const counts = (text: string): number[] | undefined =>
    text === "" ? undefined : text.split(/[ ,]+/).flatMap((word) => typedNumber(word) ?? []);
  return (
    <div class="fields">
      {level.counts ? (
        <TextField
          label="Cards of each kind"
          value={level.counts.join(", ")}
          onChange={(text) => onChange({ counts: counts(text) })}
        />
      ) : (
        number("kinds", "Kinds", isShape(level) ? "" : "a fixed deal")
      )}
      {isShape(level) && !level.counts && (
        <>
          <Choice
            label="Dealer"
            choices={DEALERS}
            value={level.dealer?.trim?.().toLowerCase() ?? ""}
            onChange={(it) => onChange({ dealer: it || undefined })}
          />
          {number("copies", "Copies dealt at a time", "2")}
          {number("cards", "Cards", "one in each cell")}
        </>
      )}
      <TextField
        label="Movement"
        suggestions={MOVEMENTS}
        value={level.gravity}
        onChange={(gravity) => onChange({ gravity: gravity || "none" })}
      />
      {number("max_shuffles", "Shuffles allowed", "any number")}
      {typeof (level.max_shuffles ?? 0) !== "number" && (
        <Problem text="That is no whole number, so any number of shuffles is allowed." />
      )}
      {!level.padding && (
        <Switch
          label="Links may run outside"
          value={level.outside}
          onChange={(outside) => onChange({ outside })}
        />
      )}
    </div>
  );
}
