// The shares of a pack's levels, in their order.

import type { VNode } from "preact";
import { SHARES } from "../levels/format";
import type { PackLevel } from "../state/pack";

const MOST_DOTS = 2000;

export function Curve({ levels }: { levels: PackLevel[] }): VNode {
  const span = levels.length > 80 ? Math.ceil(levels.length / 50) : 1;
  const point = (place: number, share: number): string =>
    `${((100 * (place + 0.5)) / levels.length).toFixed(2)} ${(100 - 100 * share).toFixed(1)}`;
  const series = SHARES.map(([column]) => {
    const known = levels.flatMap(({ place, survey }) => {
      const share = survey?.row[column];
      return typeof share === "number" ? [{ place, share }] : [];
    });
    const means = Array.from({ length: Math.ceil(known.length / span) }, (_, group) => {
      const members = known.slice(group * span, (group + 1) * span);
      const mean = (key: "place" | "share"): number =>
        members.reduce((sum, it) => sum + it[key], 0) / members.length;
      return point(mean("place"), mean("share"));
    });
    const shown = known.filter((_, at) => at % Math.ceil(levels.length / MOST_DOTS) === 0);
    return {
      column,
      line: means.join(" "),
      dots: shown.map((it) => `M${point(it.place, it.share)}h0`).join(""),
    };
  });
  const step =
    [1, 2, 5, 10, 20, 50, 100, 200, 500].find((it) => levels.length <= 8 * it) ??
    Math.ceil(levels.length / 5000) * 1000;
  const ticks = Array.from(
    { length: Math.floor(levels.length / step) },
    (_, at) => (at + 1) * step,
  );
  return (
    <figure>
      <p class="legend">
        {SHARES.map(([column, name]) => (
          <span key={column}>
            <svg class={column} viewBox="0 0 26 8" width="26" height="8" aria-hidden="true">
              <path class="line" d="M0 4H26" />
            </svg>
            {name}
          </span>
        ))}
      </p>
      <div class="plot">
        {[0, 25, 50, 75, 100].map((height) => (
          <span key={height} class="height" style={{ bottom: `${height}%` }}>
            {height}%
          </span>
        ))}
        {ticks.map((number) => (
          <span
            key={number}
            class="tick"
            style={{ left: `${(100 * (number - 0.5)) / levels.length}%` }}
          >
            {number}
          </span>
        ))}
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label="The shares along the pack. The table has the figures."
        >
          <path class="rules" d="M0 0H100M0 25H100M0 50H100M0 75H100M0 100H100" />
          {series.map(({ column, line, dots }) => (
            <g key={column} class={column}>
              <path class={span > 1 ? "dots faint" : "dots"} d={dots} />
              <polyline class="line" points={line} />
            </g>
          ))}
        </svg>
      </div>
      <figcaption>
        Levels, in the pack's order.
        {span > 1 && ` Each dot is a level, and the lines are means of ${span}.`}
      </figcaption>
    </figure>
  );
}
