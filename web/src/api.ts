// What `boardsift` and `boardsift/bare` both export.

export { Board, type BoardLike } from "./board.js";
export { labelOptions } from "./engine.js";
export type { Seeded } from "./flags.js";
export { generate } from "./generating.js";
export type { GenerateOptions, ReadOptions, ReshuffleOptions, SolveOptions } from "./options.js";
export { explain, solve, verdicts } from "./solving.js";
export type { Cell, Explanation, Game, Holes, Id, Level, Move, Outcome, Verdict } from "./types.js";
