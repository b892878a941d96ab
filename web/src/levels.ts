// `boardsift/levels`: surveying a pack and making its page. It reads every form that the program
// does, filters included, and so it is several times the size of `boardsift`.

import { listLevels, surveyRows, wholeReport } from "./by-level.js";
import { type Seeded, seeded, withSeed } from "./flags.js";
import type { PackOptions, SurveyOptions } from "./options.js";
import type { LevelRow, Pack, PlainLevel, Report } from "./types.js";

export type { PackOptions, SurveyOptions } from "./options.js";
export type { Level, LevelRow, Pack, PlainLevel, Report } from "./types.js";

/**
 * Deals each level `count` times, 1,000 by default, and gives the rows of `levels.csv`.
 *
 * @example survey([{ rows: 4, cols: 6, kinds: 6 }], { count: 1000, seed: 1 })[0].share
 */
export function survey(levels: Pack, options: SurveyOptions = {}): Seeded<LevelRow> {
  const settled = seeded(options);
  return withSeed(surveyRows(levels, settled), settled.seed);
}

/** The same survey, with its page, its CSV file and the command that repeats it. */
export function report(levels: Pack, options: SurveyOptions = {}): Report {
  return wholeReport(levels, seeded(options));
}

/** A pack in any form, as levels that `generate` and `Board.from` take. A faulty level throws. */
export function readLevels(levels: Pack, options: PackOptions = {}): PlainLevel[] {
  return listLevels(levels, options).map(({ source, level, problem }) => {
    if (level && !problem) return level;
    const [line, message] = problem ?? [0, ""];
    throw new Error(`${source}${line > 0 ? `:${line}` : ""}: ${message}`);
  });
}
