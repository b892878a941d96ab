// The options that say how a pack is read. There is a field for each one that a message can name.

import type { VNode } from "preact";
import { LABELS } from "../labels";
import { DEALERS, MOVEMENTS } from "../levels/format";
import type { Reading } from "../state/project";
import { Choice, HolesChoice, NumberField, Switch } from "./fields";

const FORMS = [["", "automatic"], "json", "verdicts", "levels", "sized", "numbers", "line", "grid"];

interface Props {
  reading: Reading;
  onChange(part: Reading): void;
}

/** How the files write their cells. */
export function CellFields({ reading, onChange }: Props): VNode {
  const number = (
    key: "kinds" | "empty" | "stone" | "padding",
    label: string,
    usual: string,
  ): VNode => (
    <NumberField
      label={label}
      placeholder={usual}
      value={reading[key]}
      onChange={(typed) => onChange({ [key]: typed })}
    />
  );
  return (
    <div class="fields">
      {number("kinds", "Deal every grid afresh, with kinds", "")}
      {number("empty", LABELS.empty, "0")}
      {number("stone", LABELS.stone, "-1")}
      {number("padding", LABELS.padding, "0")}
      <Choice
        label={LABELS.format}
        choices={FORMS}
        value={reading.format ?? ""}
        onChange={(it) => onChange({ format: it || undefined })}
      />
      <Switch
        label={LABELS.raw}
        value={!!reading.raw}
        onChange={(raw) => onChange({ raw: raw || undefined })}
      />
    </div>
  );
}

/** The rules of the levels that name none. */
export function RuleFields({ reading, onChange }: Props): VNode {
  return (
    <div class="fields">
      <Choice
        label={LABELS.dealer}
        choices={DEALERS}
        value={reading.dealer ?? ""}
        onChange={(it) => onChange({ dealer: it || undefined })}
      />
      <Choice
        label={LABELS.gravity}
        choices={MOVEMENTS}
        value={reading.gravity ?? "none"}
        onChange={(gravity) => onChange({ gravity })}
      />
      <HolesChoice value={reading.holes} onChange={(holes) => onChange({ holes })} />
      <Switch
        label={LABELS.outside}
        value={!!reading.outside}
        onChange={(outside) => onChange({ outside })}
      />
      <Switch
        label={LABELS.override}
        value={!!reading.override}
        onChange={(override) => onChange({ override })}
      />
    </div>
  );
}
