import { Board } from "./board.js";
import { core } from "./core.js";
import { type Seeded, seeded, toFlags, toPlainJson, withSeed } from "./flags.js";
import type { GenerateOptions } from "./options.js";
import type { Game } from "./types.js";

/**
 * The boards of `boardsift generate` with the same options: 10 by default, or one of each level.
 *
 * @example generate("lianliankan", { preset: "onet", verdict: "yes", count: 1, seed: 7 })
 */
export function generate(game: Game, options: GenerateOptions = {}): Seeded<Board> {
  if (typeof game !== "string")
    throw new Error('expected the game first: "lianliankan" or "matrix"');
  const { levels, reshuffle, ...rest } = seeded(options);
  const { flags, onNote } = toFlags({
    ...rest,
    game,
    levels: levels && "levels",
    reshuffle: reshuffle && "levels",
  });
  const dealt = core.call("generate", [flags, listOf(levels ?? reshuffle)], onNote);
  const boards = dealt.flatMap(([notation, all]) => all.map((it) => Board.at(it, notation)));
  return withSeed(boards, rest.seed);
}

function listOf(levels: unknown): unknown[] {
  const list =
    levels === undefined || levels === null ? [] : Array.isArray(levels) ? levels : [levels];
  if (list.some((level) => typeof level !== "object" || level instanceof Map)) {
    throw new Error(
      "expected an array of levels; readLevels, in boardsift/levels, makes one of a file",
    );
  }
  return toPlainJson(list) as unknown[];
}
