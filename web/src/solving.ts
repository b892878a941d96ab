import { Board, type BoardLike } from "./board.js";
import { core } from "./core.js";
import { requireObject, toFlags } from "./flags.js";
import type { SolveOptions } from "./options.js";
import type { Explanation, Outcome, Verdict } from "./types.js";

/**
 * Decides a board exactly. A hard deal can take a minute of the default budget, so give a smaller
 * one on a page's main thread.
 *
 * @example solve("ABA/CBC", { outside: true, gravity: "down" }).verdict // "yes"
 */
export function solve(board: BoardLike, options: SolveOptions = {}): Outcome {
  const { budget, ...reading } = requireObject(options);
  const read = Board.from(board, reading);
  if (read.game === "lianliankan") return read.solve(budget);
  // A game of Matrix takes a thousand times as long to tell as to decide, so that waits until it is wanted.
  let told: Explanation | undefined;
  const [, , , wayInMidTurn] = read.position;
  const tell = (): Explanation | undefined => {
    told ??= wayInMidTurn ? undefined : explain(read);
    return told;
  };
  return {
    verdict: read.verdict({ budget }),
    get moves() {
      return tell()?.moves ?? [];
    },
    get reason() {
      return tell()?.reason ?? "";
    },
    nodes: 0,
  };
}

/** As `solve`, with a fuller reason and the cards that block the board. */
export function explain(board: BoardLike, options: SolveOptions = {}): Explanation {
  const { budget, ...reading } = requireObject(options);
  const { position, notation } = Board.from(board, reading);
  return core.call("explain", [toFlags({ budget }).flags, position, notation]);
}

/** The verdicts alone of many boards, or of a text with one a line, which is quickest. */
export function verdicts(
  boards: Iterable<BoardLike> | string,
  options: SolveOptions = {},
): Verdict[] {
  const { budget: _, ...reading } = requireObject(options);
  const { flags, onNote } = toFlags(options);
  const [texts, listed] = typeof boards === "string" ? [[boards], []] : [[], Array.from(boards)];
  const positions = listed.map((board) => Board.from(board, reading).position);
  const words = core.call("verdicts", [flags, positions], onNote, texts);
  return words.split(" ").slice(0, -1) as Verdict[];
}
