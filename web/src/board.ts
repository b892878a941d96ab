import type { Notation, Position } from "./calls.js";
import { core } from "./core.js";
import { checked, given, plain, seeded } from "./flags.js";
import type { BudgetOptions, ReadOptions, ReshuffleOptions, Whole } from "./options.js";
import type { Cell, Game, Id, Level, Move, PlainLevel, Rows, Verdict } from "./types.js";

/** The nodes that a hint may take by default. */
const HINT_BUDGET = 10_000;

/** A level, rows, a string such as "ABA/CBC", or a board. */
export type BoardLike = Board | Level | Rows | string;

/** What a search has found out about a position. */
interface Finding {
  verdict: Verdict;
  /** For `yes`, the moves that clear the board. */
  line: Move[];
  budget: Whole;
}

/** A board of either game, with its rules. It never changes: `play` gives a new one. */
export class Board {
  /** @internal */
  readonly position: Position;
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
    const { flags, onNote } = given(options);
    if (typeof board !== "string" && (typeof board !== "object" || board === null)) {
      throw new Error(`found ${String(board)}, expected a level, rows, a string or a Board`);
    }
    if (board instanceof Board && flags.length === 0) return board;
    // A Board that was posted to a worker arrives with these two fields, and without its class.
    if (typeof board === "object" && "position" in board && "notation" in board) {
      return new Board(core.call("withRules", [flags, board.position]), board.notation);
    }
    return new Board(...core.call("read", [flags, plain(board)], onNote));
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
    return rows.map((row) => [...row]);
  }

  get frozenCells(): Cell[] {
    return this.game === "matrix" ? [] : structuredClone(this.#written().frozen_cells ?? []);
  }

  get slidingStones(): Cell[] {
    return this.game === "matrix" ? [] : structuredClone(this.#written().sliding_stones ?? []);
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
    return structuredClone(this.#search(options).line[0] ?? null);
  }

  /** The verdict behind `hint`: `unknown` if its budget did not decide the board. */
  verdict(options: BudgetOptions = {}): Verdict {
    if (this.game === "lianliankan") return this.#search(options).verdict;
    return core.call("verdicts", [given(options).flags, [this.position]]).trim() as Verdict;
  }

  /** The same cards over the same cells, proved clearable. It throws if no such shuffle turns up. */
  reshuffle(options: ReshuffleOptions = {}): Board {
    if (this.game === "matrix") throw new Error("only Lian Lian Kan has cards to shuffle");
    const { flags, onNote } = given({ ...seeded(options), verdict: "yes", reshuffle: "levels" });
    // The notes on the level were given when it was read.
    const [dealt] = core.call("generate", [flags, [this.#written()]], onNote ?? (() => {}));
    const [notation, [position]] = dealt as [Notation, [Position]];
    return new Board(position, notation);
  }

  /** As in the `board` column. */
  toString(): string {
    return this.position[1];
  }

  /** A value that `Board.from` reads back. For Lian Lian Kan it is a level, which the program reads too. */
  toJSON(): BoardLike {
    if (this.game === "lianliankan") return structuredClone(this.#written());
    return this.position[3] === null ? String(this) : { ...this };
  }

  #written(): PlainLevel {
    this.#level ??= core.call("write", [this.position, this.notation]);
    return this.#level;
  }

  #search(options: BudgetOptions): Finding {
    const budget = checked(options).budget ?? HINT_BUDGET;
    const { flags } = given({ ...options, budget });
    if (
      !this.#finding ||
      (this.#finding.verdict === "unknown" && this.#finding.budget !== budget)
    ) {
      const { verdict, moves } = core.call("solve", [flags, this.position, this.notation]);
      this.#finding = { verdict, line: moves, budget };
    }
    return this.#finding;
  }
}

function isCell(cell: unknown): cell is Cell {
  const isIndex = (at: number): boolean => Number.isInteger(at) && at >= 0 && at < 2 ** 31;
  return Array.isArray(cell) && cell.length === 2 && cell.every(isIndex);
}

function joins(move: Move, a: Cell, b: Cell): boolean {
  const ends = `${move.from} ${move.to}`;
  return ends === `${a} ${b}` || ends === `${b} ${a}`;
}
