// A level's shares, beside those that it had before it was edited.

import type { LevelRow } from "boardsift/levels";
import type { VNode } from "preact";
import { counted, percent, SHARES } from "../levels/format";

interface Props {
  /** Absent while its survey is under way. */
  now?: LevelRow;
  before?: LevelRow;
  isEdited: boolean;
}

function points(now?: number | null, before?: number | null): string {
  if (typeof now !== "number" || typeof before !== "number") return "";
  return `${now < before ? "−" : "+"}${Math.abs(100 * (now - before)).toFixed(1)}`;
}

export function Shares({ now, before, isEdited }: Props): VNode {
  return (
    <div aria-live="polite" aria-busy={!now}>
      <table class="shares">
        <thead>
          <tr>
            <td />
            <th>Now</th>
            {isEdited && <th>Before</th>}
            {isEdited && <th>Change</th>}
          </tr>
        </thead>
        <tbody>
          {SHARES.map(([column, name]) => (
            <tr key={column}>
              <th scope="row">{name}</th>
              <td>
                <b>{now ? percent(now[column]) : "…"}</b>
              </td>
              {isEdited && <td>{before ? percent(before[column]) : "…"}</td>}
              {isEdited && <td>{points(now?.[column], before?.[column])}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <small class="sample">
        {!!now?.deals && `From ${counted(now.deals, "deal")}`}
        {!!now?.unknown && `, of which ${now.unknown} undecided`}
        {!!now?.deals &&
          now.low !== now.high &&
          `. Clearable is ${percent(now.low)} to ${percent(now.high)}, with 95% confidence.`}
      </small>
    </div>
  );
}
