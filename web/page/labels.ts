// The page's own words for the options that the engine's messages name.

import { labelOptions } from "boardsift";

export const LABELS = {
  budget: "Search budget of a deal",
  copies: "Copies dealt at a time",
  count: "Deals of each level",
  dealer: "Dealer",
  empty: "Number for an empty cell",
  format: "Form of the text",
  gravity: "Movement",
  holes: "Cards at a gap",
  kinds: "Kinds",
  map: "Filter",
  outside: "Links may run outside",
  override: "These win over a level's own rules",
  padding: "Rings of padding",
  raw: "Give the filter plain text",
  seed: "Seed",
  stone: "Number for a stone",
};

export function labelEngineOptions(): void {
  labelOptions(LABELS);
}

/** A row of `levels.csv` names options as the file does, in backticks. */
export function withLabels(text: string): string {
  const label = (whole: string, name: string): string =>
    Object.hasOwn(LABELS, name) ? `“${LABELS[name as keyof typeof LABELS]}”` : whole;
  return text.replace(/`(\w+)`/g, label);
}
