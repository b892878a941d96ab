// All that could take long. These run in workers, so their arguments and results are plain values.

import {
  Board,
  type BoardLike,
  type Explanation,
  explain,
  generate,
  type Level,
  solve,
} from "boardsift";
import {
  joinLevels,
  keyPaths,
  type ListedLevel,
  listLevels,
  readBoard,
  surveyLevel,
} from "#by-level";
import { asFile } from "../levels/format";
import { namedOptions, type PackFile, type Reading } from "../state/project";

const quiet = { onNote: (): void => {} };

async function bytesOf({ blob }: PackFile): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

export const jobs = {
  surveyLevel,
  joinLevels,

  async listLevels(
    files: PackFile[],
    reading: Reading,
  ): Promise<{ levels: ListedLevel[]; notes: string[] }> {
    const contents = new Map<string, Uint8Array>();
    for (const file of files) contents.set(file.name, await bytesOf(file));
    const notes: string[] = [];
    const onNote = (note: string): number => notes.push(note);
    return { levels: listLevels(contents, { ...namedOptions(reading), onNote }), notes };
  },

  async keyPaths(file: PackFile): Promise<[path: string, example: string][]> {
    return keyPaths(file.name, await bytesOf(file));
  },

  deal(level: Level, seed: number, isClearable: boolean, budget: string): BoardLike {
    const verdict = isClearable ? "yes" : undefined;
    return generate("lianliankan", { levels: level, seed, verdict, budget, ...quiet })[0] as Board;
  },

  /** The text of a file of levels, and the notes on making it. */
  clearableDeals(
    levels: Level[],
    count: string,
    seed: string,
    budget: string,
  ): { text: string; notes: string[] } {
    const notes: string[] = [];
    const onNote = (note: string): number => notes.push(note);
    return {
      text: asFile(
        generate("lianliankan", { levels, verdict: "yes", count, seed, budget, onNote }),
      ),
      notes,
    };
  },

  solve,

  reshuffle(board: BoardLike, seed: number, budget: string): BoardLike {
    return Board.from(board).reshuffle({ seed, budget });
  },

  explain(
    text: string,
    outside: boolean,
    gravity: string,
  ): { board: BoardLike; told: Explanation; notes: string[] } {
    const notes: string[] = [];
    const board = Board.from(
      readBoard(text, { outside, gravity, onNote: (note) => notes.push(note) }),
      quiet,
    );
    return { board, told: explain(board), notes };
  },
};
