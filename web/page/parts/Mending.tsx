// Makes a lost fixed deal clearable, and shows the swaps that did it.

import type { Cell } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { cellName, counted } from "../levels/format";
import { swapsBetween } from "../levels/painting";
import { unpadded } from "../levels/tiles";
import { textOf } from "../state/project";
import type { Jobs } from "../work/pool";
import { useJob } from "../work/useJob";
import { Problem } from "./fields";

export interface Mending {
  /** Those that led to the level as it stands. */
  swaps: [Cell, Cell][];
  error?: string;
  isBusy: boolean;
  start(): void;
}

export function useMending(
  level: PlainLevel,
  budget: string,
  onMended: (grid: PlainLevel["grid"]) => void,
): Mending {
  const [args, setArgs] = useState<Parameters<Jobs["mend"]> | null>(null);
  const { value: grid, error, isBusy } = useJob("mend", args);
  const isCurrent = !!args && textOf(args[0]) === textOf(level);
  useLayoutEffect(() => {
    if (grid && isCurrent) onMended(grid);
  }, [grid]);
  const isShown = args && grid && textOf(grid) === textOf(level.grid);
  return {
    swaps: isShown ? swapsBetween(unpadded(args[0]).grid, unpadded(level).grid) : [],
    error: isCurrent ? error : undefined,
    isBusy,
    start: () => setArgs([level, budget]),
  };
}

export function MendButton({ mending, isLost }: { mending: Mending; isLost: boolean }): VNode {
  const { swaps, error, isBusy, start } = mending;
  return (
    <>
      {isLost && (
        <button type="button" class="main" disabled={isBusy} onClick={start}>
          Mend this deal
        </button>
      )}
      <Problem text={error} />
      {swaps.length > 0 && (
        <p role="status" class="caveat">
          Mended with {counted(swaps.length, "swap")}:{" "}
          {swaps.map((cells) => cells.map(cellName).join(" with ")).join(", ")}.
        </p>
      )}
    </>
  );
}
