// The ids in which a shape's deals are written.

import type { Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import { emptyAndStone, isShape } from "./tiles";

function numberOfKinds({ counts, kinds }: PlainLevel): number {
  return Array.isArray(counts) ? counts.length : Math.min(Number(kinds) || 0, 1000);
}

/** The id that stands both for a kind and for an empty cell or a stone, if there is one. */
export function idWithTwoUses(level: PlainLevel): Id | undefined {
  const usual = Array.from({ length: numberOfKinds(level) }, (_, place) => place + 1);
  const kinds = (Array.isArray(level.values) ? level.values.slice(0, usual.length) : usual).map(
    String,
  );
  return isShape(level)
    ? emptyAndStone(level)
        .flat()
        .find((id) => kinds.includes(String(id)))
    : undefined;
}

/** With the lowest ids for its kinds that it has no other use for. */
export function withFreeIds(level: PlainLevel): PlainLevel {
  const [count, taken] = [numberOfKinds(level), emptyAndStone(level).flat().map(String)];
  const numbers = Array.from({ length: count + taken.length }, (_, place) => place + 1);
  return { ...level, values: numbers.filter((id) => !taken.includes(String(id))).slice(0, count) };
}
