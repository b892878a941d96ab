// The engine behind `boardsift/levels`, and a survey in steps for the designers' page: list a pack's
// levels, survey each in any worker, and join the surveys. The package does not export it.

import { embedded } from "./embedded.js";
import { Engine } from "./engine.js";
import { type Flags, toFlags, toPlainJson } from "./flags.js";
import type { PackOptions, ReadOptions, SurveyOptions } from "./options.js";
import type { LevelRow, Pack, PlainLevel, Report } from "./types.js";
import text from "./wasm/levels.js";

export interface ListedLevel {
  source: string;
  index: number;
  name: string | number | null;
  /** With the options written into it. It is `null` if the level could not be read. */
  level: PlainLevel | null;
  /** In that case, the level as it was found, if there was one. */
  unread: unknown;
  /** Why it cannot be surveyed. The line is 0 where it is not known. */
  problem: [line: number, message: string] | null;
}

export interface LevelSurvey {
  row: LevelRow;
  /** Lower is worse, by the first number that differs. */
  rank: number[] | null;
  /** For each cell inside the padding, the share of stuck games that left a card there. */
  cardsLeft: number[];
  /** Cells that are walled in and ice that never thaws, in words. */
  traps: string[];
  tally: string;
}

/** A row as its columns' names and values, in their order. */
type Pairs = [string, unknown][];
type ReportInPairs = Omit<Report, "rows"> & { rows: Pairs[] };

interface PackCalls {
  survey: [Flags, Pairs[]];
  report: [Flags, ReportInPairs];
  listLevels: [Flags, ListedLevel[]];
  surveyLevel: [[Flags, ListedLevel], Omit<LevelSurvey, "row"> & { row: Pairs }];
  joinLevels: [[Flags, tallies: string[]], ReportInPairs];
  readBoard: [[Flags, text: string], PlainLevel | string];
  keyPaths: [name: string, [path: string, example: string][]];
}

const engine = new Engine<PackCalls>(embedded(text));

function toRow(pairs: Pairs): LevelRow {
  return Object.fromEntries(pairs) as unknown as LevelRow;
}

function toReport(report: ReportInPairs): Report {
  return { ...report, rows: report.rows.map(toRow) };
}

/** Makes a call on the files of a pack. */
function callOn<Name extends "survey" | "report" | "listLevels">(
  name: Name,
  pack: Pack,
  options: SurveyOptions,
): PackCalls[Name][1] {
  const [files, { flags, onNote }] = [filesOf(pack), toFlags(options)];
  return engine.call(
    name,
    withFiles(flags, Array.from(files.keys())),
    onNote,
    Array.from(files.values()),
  );
}

function withFiles(flags: Flags, names: string[]): Flags {
  return [...flags, ...names.map((name): Flags[0] => ["levels", name])];
}

function filesOf(pack: Pack): ReadonlyMap<string, string | Uint8Array> {
  if (pack === undefined || pack === null) {
    throw new Error("expected levels first: an array of them, a file's text, or a Map of files");
  }
  if (typeof pack === "string" || pack instanceof Uint8Array) return new Map([["levels", pack]]);
  if (!(pack instanceof Map)) return new Map([["levels.json", JSON.stringify(toPlainJson(pack))]]);
  for (const [name, contents] of pack) {
    if (
      typeof name !== "string" ||
      !(typeof contents === "string" || contents instanceof Uint8Array)
    ) {
      throw new Error("expected a Map from each file's name to a string or a Uint8Array");
    }
  }
  if (pack.size === 0) throw new Error("the Map holds no file");
  return pack;
}

export function surveyRows(pack: Pack, options: SurveyOptions): LevelRow[] {
  return callOn("survey", pack, options).map(toRow);
}

export function wholeReport(pack: Pack, options: SurveyOptions): Report {
  return toReport(callOn("report", pack, options));
}

export function listLevels(pack: Pack, options: PackOptions): ListedLevel[] {
  return callOn("listLevels", pack, options);
}

/** Of the options, give only those of the run, since the level has the others in it. */
export function surveyLevel(listed: ListedLevel, options: SurveyOptions): LevelSurvey {
  const survey = engine.call("surveyLevel", [
    withFiles(toFlags(options).flags, [listed.source]),
    listed,
  ]);
  return { ...survey, row: toRow(survey.row) };
}

/** The names of the files and the options go into the command that repeats the survey. */
export function joinLevels(tallies: string[], files: string[], options: SurveyOptions): Report {
  return toReport(engine.call("joinLevels", [withFiles(toFlags(options).flags, files), tallies]));
}

/** The paths to a file's values, as a filter writes them, each with an example. */
export function keyPaths(name: string, contents: Uint8Array): [path: string, example: string][] {
  return engine.call("keyPaths", name, undefined, [contents]);
}

/** The one board of a text in any form, for `Board.from`. */
export function readBoard(board: string, options: ReadOptions): PlainLevel | string {
  const { flags, onNote } = toFlags(options);
  return engine.call("readBoard", [flags, board], onNote);
}
