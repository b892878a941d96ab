import type { Notation, Position, Step } from "./calls.js";
import { core } from "./core.js";
import { requireObject, seeded, toFlags, toPlainJson } from "./flags.js";
import type { BudgetOptions, ReadOptions, ReshuffleOptions, Whole } from "./options.js";
import type { Cell, Game, Id, Level, Move, Outcome, PlainLevel, Rows, Verdict } from "./types.js";

/** The nodes that a hint may take by default. */
const HINT_BUDGET = 10_000;
const LEVEL_IN_LIST = /^levels: level 1(?:, "(?:[^"\\]|\\.)*"\S*)?: /;

/** A level, rows, a string such as "ABA/CBC", or a board. */
export type BoardLike = Board | Level | Rows | string | SavedChase;

/** A game of Matrix that no board can hold, as a board and the steps since. */
export interface SavedChase {
  matrix: string;
  steps: Step[];
}

/** What a search has found out about a position. */
interface Finding {
  verdict: Verdict;
  /** For `yes`, the moves that clear the board. */
  line: Move[];
  budget: Whole;
}

/** A board of either game, with its rules. It never changes: `play` gives a new one. */
export class Board {
  /** @internal It changes only by gaining a solution. */
  position: Position;
  /** @internal */
  readonly notation: Notation;
  #finding?: Finding;
  #level?: PlainLevel;

  private constructor(position: Position, notation: Notation) {
    if (!Array.isArray(position) || !notation) throw new Error("make a board with Board.from");
    this.position = position;
    this.notation = notation;
  }

  /** @internal */
  static at(position: Position, notation: Notation): Board {
    return new Board(position, notation);
  }

  /**
   * Reads a board. A level's own rules win over the options, and the options over a `Board`'s.
   *
   * @example Board.from({ grid: [[0, 5, 0], [7, 5, 7]], empty: -1, outside: true })
   */
  static from(board: BoardLike, options: ReadOptions = {}): Board {
    const { flags, onNote } = toFlags(options);
    if (typeof board !== "string" && (typeof board !== "object" || board === null)) {
      throw new Error(`found ${String(board)}, expected a level, rows, a string or a Board`);
    }
    if (board instanceof Board && flags.length === 0) return board;
    if (isHeld(board)) {
      return new Board(
        core.call("withRules", [flags, board.position, board.notation]),
        board.notation,
      );
    }
    if (isChase(board)) {
      return board.steps.reduce(
        (next, [from, to]) => next.play({ from, to }),
        Board.from(board.matrix, options),
      );
    }
    return new Board(...core.call("read", [flags, toPlainJson(board)], onNote));
  }

  get game(): Game {
    return this.position[0];
  }

  /** As in the `rules` column. */
  get rules(): string {
    return this.position[2];
  }

  /** The rows, in the level's own ids and with its padding. Matrix has its characters. */
  get grid(): Id[][] {
    const rows = this.game === "matrix" ? String(this).split("/") : this.#written().grid;
    return rows.map((row) => Array.from(row));
  }

  get frozenCells(): Cell[] {
    return this.#listed("frozen@", "frozen_cells");
  }

  get slidingStones(): Cell[] {
    return this.#listed("sliding@", "sliding_stones");
  }

  get holeCells(): Cell[] {
    return this.#listed("holes-", "hole_cells");
  }

  /** Every legal move. In Matrix the runner steps, and then each agent. */
  moves(): Move[] {
    return core.call("moves", [this.position, this.notation]);
  }

  /** The board after a move. It throws, with the cause, if the move is not legal. */
  play(move: { from: readonly number[]; to: readonly number[] } | null): Board {
    const [from, to] = [move?.from, move?.to];
    if (!isCell(from) || !isCell(to)) {
      const found = move === null ? "null, which hint() gives when it has no move" : "no move";
      throw new Error(
        `found ${found}; expected { from: [row, column], to: [row, column] }, from 0`,
      );
    }
    const { position, notation } = this;
    const next = new Board(core.call("play", [position, notation, from, to]), notation);
    const known = this.#finding;
    // No move saves a lost board, and the rest of a winning line still wins.
    if (known?.verdict === "no") {
      next.#finding = known;
    } else if (known?.line[0] && joins(known.line[0], from, to)) {
      next.#finding = { ...known, line: known.line.slice(1) };
    }
    return next;
  }

  /**
   * A move that is proved to win, or else `null`; `verdict` then says why. It has a small budget
   * by default, and a player who follows the hints costs no further search. In Matrix it is for
   * the side whose turn it is.
   */
  hint(options: BudgetOptions = {}): Move | null {
    if (this.game === "matrix") return core.call("matrixHint", this.position);
    return copy(this.#search(options).line[0] ?? null);
  }

  /** The verdict behind `hint`: `unknown` if its budget did not decide the board. */
  verdict(options: BudgetOptions = {}): Verdict {
    if (this.game === "lianliankan") return this.#search(options).verdict;
    return core
      .call("verdicts", [toFlags({ budget: budgetIn(options) }).flags, [this.position]])
      .trim() as Verdict;
  }

  /**
   * The same cards over the same cells, proved clearable. It tries uniform shuffles within a hint's
   * budget, and then mends one. It throws if no arrangement of the cards can be cleared.
   */
  reshuffle(options: ReshuffleOptions = {}): Board {
    if (this.game === "matrix") throw new Error("only Lian Lian Kan has cards to shuffle");
    core.call("checkMidGame", [this.position, this.notation]);
    const { flags, onNote } = toFlags({
      ...seeded(options),
      budget: options.budget ?? HINT_BUDGET,
      verdict: "yes",
      mend: true,
      reshuffle: "levels",
    });
    try {
      // By default it gives no notes, since they would repeat those of reading the level.
      const [dealt] = core.call("generate", [flags, [this.#written()]], onNote ?? (() => {}));
      const [notation, [position]] = dealt as [Notation, [Position]];
      return new Board(position, notation);
    } catch (error) {
      // The engine was given a list of one level, and the caller knows of no list.
      if (error instanceof Error) error.message = error.message.replace(LEVEL_IN_LIST, "");
      throw error;
    }
  }

  /** As in the `board` column. */
  toString(): string {
    return this.position[1];
  }

  /** A value that `Board.from` reads back. For Lian Lian Kan it is a level, which the program reads too. */
  toJSON(): BoardLike {
    if (this.game === "lianliankan") return copy(this.#written());
    const way = copy(this.position[3]);
    return way ? { matrix: way[0], steps: way[1] } : String(this);
  }

  /** The level may have such a key that was not read, so its rules say whether there are any. */
  #listed(word: string, key: "frozen_cells" | "sliding_stones" | "hole_cells"): Cell[] {
    return this.rules.includes(word) ? copy(this.#written()[key] ?? []) : [];
  }

  #written(): PlainLevel {
    this.#level ??= core.call("write", [this.position, this.notation]);
    return this.#level;
  }

  #search(options: BudgetOptions): Finding {
    const budget = budgetIn(options) ?? HINT_BUDGET;
    const known = this.#finding;
    if (known && (known.verdict !== "unknown" || known.budget === budget)) return known;
    core.call("checkMidGame", [this.position, this.notation]);
    const { verdict, moves } = this.solve(budget);
    this.#finding = { verdict, line: moves, budget };
    return this.#finding;
  }

  /** @internal Searches, unless it has a solution already, and keeps any that it finds. */
  solve(budget: Whole | undefined): Outcome {
    const { flags } = toFlags({ budget });
    const [outcome, solved] = core.call("solve", [flags, this.position, this.notation]);
    if (outcome.verdict === "yes") {
      this.position = solved;
      this.#level = undefined;
      this.#finding = undefined;
    }
    return outcome;
  }
}

/** A Board, or one that was posted to a worker and has arrived without its class. */
function isHeld(board: BoardLike): board is Board {
  const { position, notation } = board as Board;
  return (
    Array.isArray(position) &&
    position.length >= 4 &&
    !!notation &&
    !Object.keys(board).includes("grid")
  );
}

function isChase(board: BoardLike): board is SavedChase {
  const { matrix, steps } = board as SavedChase;
  return typeof matrix === "string" && Array.isArray(steps);
}

/** A board has its rules already, so any other option would be dropped in silence. */
function budgetIn(options: BudgetOptions): Whole | undefined {
  const { budget, ...others } = requireObject(options);
  const [other] = Object.keys(others);
  if (other !== undefined)
    throw new Error(`there is no option \`${other}\` here; give rules to Board.from`);
  return budget;
}

/** Not every host has `structuredClone`. */
function copy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

function isCell(cell: unknown): cell is Cell {
  const isIndex = (at: number): boolean => Number.isInteger(at) && at >= 0 && at < 2 ** 31;
  return Array.isArray(cell) && cell.length === 2 && cell.every(isIndex);
}

function joins(move: Move, a: Cell, b: Cell): boolean {
  const ends = `${move.from} ${move.to}`;
  return ends === `${a} ${b}` || ends === `${b} ${a}`;
}
