import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { tilesOfLevel, unpadded } from "../levels/tiles";

interface Props {
  level: PlainLevel;
  /** In pixels. */
  side: number;
  /** For each cell, how often it kept its card. The more often, the larger its spot. */
  shades?: number[];
}

/** A level's outline in a few paths, so that a long table of them stays quick. */
export function Thumbnail({ level, side, shades }: Props): VNode {
  return useMemo(() => {
    const tiles = tilesOfLevel(unpadded(level));
    const [rows, cols] = [tiles.length, tiles[0]?.length ?? 0];
    const paths = { card: "", stone: "", sliding: "", spot: "", frozen: "" };
    for (const [place, { look, isFrozen }] of tiles.flat().entries()) {
      const [x, y] = [(place % cols) + 0.5, Math.floor(place / cols) + 0.5];
      const square = (half: number): string =>
        `M${x - half} ${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;
      if (look === "card" || look === "stone") paths[look] += square(0.44);
      if (look === "sliding") paths.sliding += `M${x - 0.42} ${y}a.42 .42 0 1 0 0-.01z`;
      if (look === "card") paths.spot += square(0.44 * Math.sqrt(shades?.[place] ?? 0));
      if (isFrozen) paths.frozen += `M${x} ${y - 0.42}l.42 .42-.42 .42-.42-.42z`;
    }
    const cell = side / Math.max(rows, cols, 6);
    return (
      <svg
        class="thumbnail"
        viewBox={`0 0 ${cols} ${rows}`}
        width={cell * cols}
        height={cell * rows}
        aria-hidden="true"
      >
        {Object.entries(paths).map(([name, path]) => (
          <path key={name} class={name} d={path} />
        ))}
      </svg>
    );
  }, [level, side, shades]);
}
