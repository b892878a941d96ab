// The page's own words for the options that the engine's messages name.

import { labelOptions } from "boardsift";

export function labelEngineOptions(): void {
  labelOptions({
    budget: "Search budget of a deal",
    copies: "Cards of each kind",
    count: "Deals of each level",
    dealer: "Dealer",
    format: "Written as",
    gravity: "Movement",
    kinds: "Kinds",
    map: "Filter",
    outside: "Links may run outside",
    raw: "Give the filter plain text",
    seed: "Seed",
  });
}
