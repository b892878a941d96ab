// What the WebAssembly can be asked: each call's arguments, and its answer. `wasm/src/boards.rs` has
// the other side.

import type { Flags } from "./flags.js";
import type { Cell, Explanation, Game, Move, Outcome, PlainLevel } from "./types.js";

/**
 * The `game`, `board` and `rules` columns, and the `solution` if one is known. A game of Matrix in
 * mid-turn has the way to it too.
 */
export type Position = [
  game: Game,
  board: string,
  rules: string,
  way: [start: string, steps: Step[]] | null,
  solution: string,
];

export type Step = [from: Cell, to: Cell];

/** A level's ids, padding and other keys. Only Rust looks inside. */
export type Notation = object;

export interface CoreCalls {
  read: [[Flags, given: unknown], [Position, Notation]];
  withRules: [[Flags, Position, Notation], Position];
  write: [[Position, Notation], PlainLevel];
  checkMidGame: [[Position, Notation], null];
  moves: [[Position, Notation], Move[]];
  play: [[Position, Notation, Cell, Cell], Position];
  solve: [[Flags, Position, Notation], [Outcome, Position]];
  explain: [[Flags, Position, Notation], Explanation];
  matrixHint: [Position, Move | null];
  verdicts: [[Flags, Position[]], string];
  generate: [[Flags, levels: unknown[]], [Notation, Position[]][]];
}
