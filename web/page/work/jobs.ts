// All that could take long. These run in workers, so their arguments and results are plain values.

import {
  Board,
  type BoardLike,
  type Explanation,
  explain,
  type GenerateOptions,
  generate,
  type Move,
  type ReadOptions,
  solve,
  type Verdict,
} from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import {
  joinLevels,
  keyPaths,
  type ListedLevel,
  listLevels,
  readBoard,
  surveyLevel,
} from "#by-level";
import { asFile, titleOf } from "../levels/format";
import { unpadded } from "../levels/tiles";
import { type Carried, carried } from "../state/carrying";
import {
  namedOptions,
  type PackFile,
  type Project,
  type Reading,
  type Source,
} from "../state/project";
import { messageOf, quiet } from "./errors";

/** How the engine names a level that it was given in a list: by its number there, and its name. */
const LEVEL_IN_LIST = /^levels: level (\d+)(?:, "(?:[^"\\]|\\.)*"\S*)?: /;

async function bytesOf({ blob }: PackFile): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function list(
  files: PackFile[],
  reading: Reading,
): Promise<{ levels: ListedLevel[]; notes: string[] }> {
  const contents = new Map<string, Uint8Array>();
  for (const file of files) contents.set(file.name, await bytesOf(file));
  const notes: string[] = [];
  const onNote = (note: string): number => notes.push(note);
  return { levels: listLevels(contents, { ...namedOptions(reading), onNote }), notes };
}

/** As `generate`, but its errors call each level by its title, or by nothing if it has none here. */
function deal(options: GenerateOptions, titles: string[] = []): PlainLevel[] {
  try {
    return generate("lianliankan", { ...quiet, ...options }).map(
      (board) => board.toJSON() as PlainLevel,
    );
  } catch (cause) {
    const title = (_: string, number: string): string =>
      titles[Number(number) - 1]?.concat(": ") ?? "";
    throw new Error(messageOf(cause).replace(LEVEL_IN_LIST, title), { cause });
  }
}

export const jobs = {
  surveyLevel,
  joinLevels,
  listLevels: list,

  async carryEdits(earlier: Project, source: Source): Promise<Carried> {
    const levelsOf = async ({ files, reading }: Source): Promise<ListedLevel[]> =>
      (await list(files, reading).catch(() => undefined))?.levels ?? [];
    return carried(earlier.edits, await levelsOf(earlier), await levelsOf(source));
  },

  async keyPaths(file: PackFile): Promise<[path: string, example: string][]> {
    return keyPaths(file.name, await bytesOf(file));
  },

  deal(level: PlainLevel, seed: number, isClearable: boolean, budget: string): PlainLevel {
    const verdict = isClearable ? "yes" : undefined;
    return unpadded(deal({ levels: level, seed, verdict, budget })[0] as PlainLevel);
  },

  /** The grid of a fixed deal after the swaps that let it be cleared. */
  mend(level: PlainLevel, budget: string): PlainLevel["grid"] {
    return (deal({ levels: level, mend: true, seed: 1, budget })[0] as PlainLevel).grid;
  },

  /** The text of a file of levels, and the notes on making it. */
  clearableDeals(
    listed: ListedLevel[],
    count: string,
    seed: string,
    budget: string,
  ): { text: string; notes: string[] } {
    const [levels, titles, notes] = [
      listed.flatMap(({ level }) => level ?? []),
      listed.map(titleOf),
      [] as string[],
    ];
    const onNote = (note: string): number =>
      notes.push(
        note.replace(LEVEL_IN_LIST, (_, number: string) => `${titles[Number(number) - 1]}: `),
      );
    const dealt = deal(
      { levels, verdict: "yes", keepValues: true, count, seed, budget, onNote },
      titles,
    );
    return { text: asFile(dealt), notes };
  },

  /** The board comes back with any winning line in it. */
  solve(level: PlainLevel, budget: string): { board: PlainLevel; verdict: Verdict; hint?: Move } {
    const board = Board.from(level, quiet);
    const { verdict, moves } = solve(board, { budget });
    return { board: board.toJSON() as PlainLevel, verdict, hint: moves[0] };
  },

  reshuffle(level: PlainLevel, seed: number, budget: string): PlainLevel {
    return deal({ reshuffle: [level], verdict: "yes", mend: true, seed, budget })[0] as PlainLevel;
  },

  explain(
    text: string,
    rules: ReadOptions,
  ): { board: BoardLike; told: Explanation; notes: string[] } {
    const notes: string[] = [];
    const holes = rules.holes === "fill" ? undefined : rules.holes;
    try {
      const read = readBoard(text, { ...rules, holes, onNote: (note) => notes.push(note) });
      const board = Board.from(typeof read === "string" ? read : unpadded(read), quiet);
      return { board, told: explain(board), notes };
    } catch (cause) {
      throw new Error(
        messageOf(cause).replace(/measure it with .*/, "paste it under Open to survey it"),
        { cause },
      );
    }
  },
};
