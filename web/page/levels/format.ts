// Figures and levels as text.

import type { Cell } from "boardsift";
import type { LevelRow } from "boardsift/levels";
import type { ListedLevel } from "#by-level";

/** The plain directions. A level may have any movement of the manual. */
export const MOVEMENTS = "none down up left right split-x split-y gather-x gather-y".split(" ");

export const DEALERS: (string | [value: string, label: string])[] = [
  ["", "not named"],
  "even",
  "random",
  "covering",
];

/** The columns of a level's row that the page shows, each with its name. */
export const SHARES = [
  ["share", "Clearable"],
  ["stuck", "Stuck"],
  ["finished", "Finished"],
] as const;

/** As in the report, a share is never rounded to all or to none. */
export function percent(share: number | null | undefined): string {
  if (share === null || share === undefined) return "";
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

/** One of a level's shares. Where deals are undecided, its clearable share is known only as a range. */
export function shareOf(row: LevelRow | undefined, column: (typeof SHARES)[number][0]): string {
  if (column !== "share" || !row?.unknown || !row.deals) return percent(row?.[column]);
  return `${percent(row.share)} to ${percent(((row.yes ?? 0) + row.unknown) / row.deals)}`;
}

/** As the program names a cell: from 1, and inside any padding. */
export function cellName([row, col]: Cell): string {
  return `r${row + 1}c${col + 1}`;
}

export function titleOf({ name, source, index }: ListedLevel): string {
  return name === null || name === "" ? `${source}#${index}` : String(name);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** The name of a lone file, or else their number. */
export function titleOfFiles(files: { name: string }[]): string | undefined {
  return files.length === 1 ? files[0]?.name : counted(files.length, "file");
}

/** A JSON array with one level a line. */
export function asFile(levels: unknown[]): string {
  return `[\n${levels.map((level) => `  ${JSON.stringify(level)}`).join(",\n")}\n]\n`;
}
