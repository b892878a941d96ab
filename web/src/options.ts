// Options are the program's flags in camel case. Their defaults and conflicts are all in Rust.

import type { Game, Holes, Level, Verdict } from "./types.js";

/** Past `Number.MAX_SAFE_INTEGER`, it must be a BigInt or a string. */
export type Whole = number | bigint | string;

/** One number, or the least and the most. */
export type Range = number | readonly [number, number] | string;

export interface NoteOptions {
  /** Hears how doubtful input was read. By default each note goes to `console.warn`, once. */
  onNote?: (note: string) => void;
}

export interface RuleOptions {
  /** Let links run around the board. */
  outside?: boolean;
  inside?: boolean;
  /** How cards slide after a move, such as "down", "gather-x" or "up+left". */
  gravity?: string;
}

interface CellOptions extends RuleOptions, NoteOptions {
  /** The number that stands for an empty cell (default: 0). */
  empty?: number;
  /** The number that stands for a stone (default: -1). */
  stone?: number;
  /** What a sliding card does at a cell that the level leaves empty. A level's own key wins. */
  holes?: Holes;
  /** The outer rings that are only room for links. */
  padding?: number;
  /** Let the rules that are given here win over a level's own. */
  override?: boolean;
}

export interface ReadOptions extends CellOptions {
  game?: Game;
}

export interface BudgetOptions {
  /** The nodes that a search may take before its verdict is `unknown`. Each is a microsecond or a few. */
  budget?: Whole;
}

export interface SolveOptions extends ReadOptions, BudgetOptions {}

interface DrawOptions extends BudgetOptions {
  /** The same seed gives the same boards (default: a fresh one). */
  seed?: Whole;
  /** Who gets stuck: "near", the default, or another of the players. */
  player?: string;
}

export interface ReshuffleOptions extends DrawOptions, NoteOptions {
  /** The share of games in which a player should get stuck. */
  difficulty?: number;
}

interface DealOptions extends DrawOptions, CellOptions {
  count?: Whole;
  copies?: number;
  /** How kinds are drawn: "even", "random" or "covering". */
  dealer?: string;
}

export interface GenerateOptions extends DealOptions {
  /** A real game's size, cards and rules, such as "onet". */
  preset?: string;
  family?: string;
  /** Keep only boards that are proved to have this verdict. */
  verdict?: Exclude<Verdict, "unknown">;
  /** Make each deal clearable by swapping a few cards, which takes no search. */
  mend?: boolean;
  /** The share of games in which a player should get stuck. A range rises from first to last. */
  difficulty?: Range;
  /** Deal your own levels: `count` deals of each shape, and each fixed deal as it is. */
  levels?: Level | readonly Level[];
  /** Deal each position's own cards again over its own cells. */
  reshuffle?: readonly (Level | { toJSON(): unknown })[];
  /** Throw if a level's deals cannot be written in its own ids. Otherwise that is a note. */
  keepValues?: boolean;
  unique?: boolean;
  unambiguous?: boolean;
  rows?: Range;
  cols?: Range;
  kinds?: Range;
  cards?: Range;
  /** A shape to deal into, as rows joined by `/`. */
  mask?: string;
  walls?: Range;
  phones?: Range;
}

export interface PackOptions extends CellOptions {
  /** The form of a text, where it cannot be told from its looks. */
  format?: string;
  /** A filter in jq's language, which makes levels of each file. */
  map?: string;
  /** Give the filter each file as one string. */
  raw?: boolean;
  /** These four fill in for a level that has no such key. */
  kinds?: number;
  copies?: number;
  dealer?: string;
  maxShuffles?: Whole;
}

export interface SurveyOptions extends PackOptions, DealOptions {
  /** Instead of `count`: enough deals for 95% intervals of at most this half-width. */
  precision?: number;
  /** Gates. Each level that fails one gets a note, and is marked in the report. */
  atLeast?: number;
  minFinished?: number;
  maxStuck?: number;
}
