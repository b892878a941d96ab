// The values that go in and come out.

export type Game = "lianliankan" | "matrix";

/** `unknown` means that the budget ran out. The last three are those of Matrix. */
export type Verdict = "yes" | "no" | "unknown" | "escape" | "eliminated" | "trapped";

/** A row and a column, from 0, in the grid as your level writes it. */
export type Cell = [row: number, column: number];

/** What your level has in a cell. */
export type Id = number | string | boolean | null;

/** Two cards to remove. In Matrix it is one piece's step, which may go nowhere. */
export interface Move {
  from: Cell;
  to: Cell;
  /** Where the link turns. Outside a grid without padding, it runs at -1 and at the grid's size. */
  corners: Cell[];
}

/** A sliding card stops before a cell that its level leaves empty, skips it, or fills it. */
export type Holes = "stop" | "skip" | "fill";

export type Rows = readonly (string | ArrayLike<Id>)[];

type Cells = readonly (readonly number[])[];

/** A level, with the keys that it has in a file. */
export interface Level {
  name?: string | number;
  grid?: Rows | ArrayLike<Id>;
  rows?: number;
  cols?: number;
  empty?: Id | readonly Id[];
  stone?: Id | readonly Id[];
  fill?: Id | readonly Id[];
  kinds?: number;
  copies?: number;
  cards?: number;
  counts?: readonly number[];
  dealer?: string;
  values?: readonly Id[];
  outside?: boolean;
  gravity?: string;
  holes?: Holes | (string & {});
  padding?: number;
  fill_cells?: Cells;
  empty_cells?: Cells;
  stone_cells?: Cells;
  sliding_stones?: Cells;
  frozen_cells?: Cells;
  hole_cells?: Cells;
  /** Moves that clear it, as in the `solution` column. They are replayed before they are trusted. */
  solution?: string;
  max_shuffles?: number;
  difficulty?: number;
}

/** A level as boardsift writes it: it has whole rows, and names its rules. */
export interface PlainLevel extends Level {
  grid: Id[][];
  outside: boolean;
  gravity: string;
  sliding_stones?: Cell[];
  frozen_cells?: Cell[];
  hole_cells?: Cell[];
}

/** Levels, the text or the bytes of a file of them, or some files' contents by their names. */
export type Pack =
  Level | readonly Level[] | string | Uint8Array | ReadonlyMap<string, string | Uint8Array>;

export interface Outcome {
  verdict: Verdict;
  /** For `yes`, moves that clear the board. For Matrix, a game under best play. */
  moves: Move[];
  /** For people: why it is `no` or `unknown`, or how a game of Matrix goes. */
  reason: string;
  /** The work of a Lian Lian Kan search. */
  nodes: number;
}

export interface Explanation extends Outcome {
  /** The cards that the reason speaks of. */
  marked: Cell[];
  /** For a lost board on which cards slide and none is marked: the longest game that was found. */
  longestGame: Move[];
}

/** A row of `levels.csv`. A level that has a `problem` has no figures. */
export interface LevelRow {
  source: string;
  index: number;
  name: string | null;
  rules: string | null;
  rows: number | null;
  cols: number | null;
  cards: number | null;
  kinds: number | null;
  deals: number | null;
  yes: number | null;
  no: number | null;
  unknown: number | null;
  /** The share of its deals that can be cleared, with `low` and `high` as its 95% interval. */
  share: number | null;
  low: number | null;
  high: number | null;
  /** The share of games in which a player who does not look ahead needs a shuffle. */
  stuck: number | null;
  shuffles: number | null;
  problem: string | null;
  dealer: string | null;
  /** The share of games that this player clears within `max_shuffles`. */
  finished: number | null;
}

export interface Report {
  rows: LevelRow[];
  /** The text of `levels.csv`. */
  csv: string;
  /** The text of `report.html`. */
  html: string;
  /** The command with which the program repeats the survey. */
  command: string;
}
