// A level's shares, beside those that it had before it was edited.

import type { LevelRow } from "boardsift/levels";
import type { VNode } from "preact";
import { counted, percent, SHARES, shareOf } from "../levels/format";
import { withLargerBudget } from "../state/editing";
import type { ProjectState } from "../state/useProject";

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
  const isVague = !!now?.unknown || !!before?.unknown;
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
                <b>{now ? shareOf(now, column) : "…"}</b>
              </td>
              {isEdited && <td>{before ? shareOf(before, column) : "…"}</td>}
              {isEdited && (
                <td>
                  {(column !== "share" || !isVague) && points(now?.[column], before?.[column])}
                </td>
              )}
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

/** Offers to decide the deals that the search gave up on. */
export function LargerBudget({ change }: ProjectState): VNode {
  return (
    <p class="controls caveat">
      The search gave up on some deals, so the clearable share is a range.
      <button type="button" onClick={() => change(withLargerBudget)}>
        Use ten times the budget
      </button>
    </p>
  );
}
