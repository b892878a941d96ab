// One deal in play, with hints, undo and shuffles. Searches run in a worker.

import { Board, type Cell, type Move, type Verdict } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { cellName, counted } from "../levels/format";
import { isSameCell, labelsOf, tilesOfLevel } from "../levels/tiles";
import { quiet } from "../work/errors";
import type { Jobs } from "../work/pool";
import { useJob } from "../work/useJob";
import { Problem } from "./fields";
import { Grid } from "./Grid";

/** It is kept as JSON. A board that is known to be clearable has its winning line in it. */
export interface Turn {
  board: PlainLevel;
  shuffles: number;
  /** The move that led here. */
  move?: Move;
  /** Whether the turn before was lost already. */
  isLost?: boolean;
}

interface Props {
  /** The first is the deal. */
  turns: Turn[];
  onTurns(turns: Turn[]): void;
  mostShuffles?: number;
  budget: string;
}

function joins({ from, to }: Move, a: Cell | undefined, b: Cell): boolean {
  return (isSameCell(a, from) && isSameCell(b, to)) || (isSameCell(a, to) && isSameCell(b, from));
}

function outlook(
  verdict: Verdict | undefined,
  cards: number,
  moves: number,
  ways: string[],
): string {
  if (cards === 0) return "Cleared!";
  const counts = `${counted(cards, "card")} left, and ${counted(moves, "move")} open.`;
  if (verdict === "yes") return `${counts} It can still be won.`;
  if (verdict === "no")
    return `${counts} It can no longer be won${ways.length > 0 ? ": " : ""}${ways.join(", or ")}.`;
  return `${counts} ${verdict ? "The search budget ran out before it could tell if this can be won." : "Thinking…"}`;
}

export function Game({ turns, onTurns, mostShuffles, budget }: Props): VNode {
  const [picked, setPicked] = useState<Cell>();
  const [remark, setRemark] = useState("");
  const [hasHint, setHasHint] = useState(false);
  const [shuffleArgs, setShuffleArgs] = useState<Parameters<Jobs["reshuffle"]> | null>(null);
  const turn = turns.at(-1) as Turn;
  const { shuffles } = turn;
  const search = useJob(
    "solve",
    useMemo(() => (turn.isLost ? null : [turn.board, budget]), [turn, budget]),
  );
  const shuffle = useJob("reshuffle", shuffleArgs);
  const board = useMemo(
    () => Board.from(search.value?.board ?? turn.board, quiet),
    [turn, search.value],
  );
  const [tiles, moves] = useMemo(() => [tilesOfLevel(turn.board), board.moves()] as const, [turn]);
  const verdict = turn.isLost ? "no" : search.value?.verdict;
  const hint = hasHint ? search.value?.hint : undefined;
  const cards = tiles.flat().filter((tile) => tile.look === "card").length;

  const go = (next: Turn[]): void => {
    onTurns(next);
    setPicked(undefined);
    setRemark("");
    setHasHint(false);
    setShuffleArgs(null);
  };
  // Before the next frame, or the shuffle could replace a move that was made meanwhile.
  useLayoutEffect(() => {
    if (shuffle.value) go([...turns, { board: shuffle.value, shuffles: shuffles + 1 }]);
  });

  const pick = (cell: Cell): void => {
    const move = moves.find((it) => joins(it, picked, cell));
    const tile = tiles[cell[0]]?.[cell[1]];
    if (move) {
      const next = board.play(move).toJSON() as PlainLevel;
      go([...turns, { board: next, shuffles, move, isLost: verdict === "no" }]);
    } else if (tile?.look !== "card" || tile.isFrozen || isSameCell(picked, cell)) {
      setPicked(undefined);
      setRemark(tile?.isFrozen ? "That card is frozen until one beside it leaves." : "");
    } else {
      const isAlike = picked && tiles[picked[0]]?.[picked[1]]?.label === tile.label;
      setPicked(cell);
      setRemark(isAlike ? "No line with two turns or fewer joins those cards." : "");
    }
  };
  const showHint = (): void => {
    setPicked(undefined);
    setHasHint(true);
  };

  const hasShuffles = typeof mostShuffles !== "number" || shuffles < mostShuffles;
  const [canUndo, canShuffle] = [turns.length > 1, cards > 0 && hasShuffles && !shuffle.error];
  const ways = [...(canUndo ? ["undo"] : []), ...(canShuffle ? ["shuffle"] : [])];
  // All that changes its size comes after the board, so that the board stays under the player's finger.
  return (
    <>
      <div class="controls">
        <button type="button" class="main" aria-disabled={!search.value?.hint} onClick={showHint}>
          Hint
        </button>
        <button
          type="button"
          aria-disabled={!canUndo}
          onClick={() => canUndo && go(turns.slice(0, -1))}
        >
          Undo
        </button>
        <button
          type="button"
          aria-disabled={!canShuffle}
          onClick={() => canShuffle && setShuffleArgs([turn.board, turns.length, budget])}
        >
          Shuffle
        </button>
      </div>
      <Grid
        label="The deal. Pick two cards of one kind."
        tiles={tiles}
        kinds={labelsOf(tilesOfLevel((turns[0] as Turn).board))}
        hasRing={turn.board.outside}
        marked={[...(picked ? [picked] : []), ...(hint ? [hint.from, hint.to] : [])]}
        link={hint ?? turn.move}
        isLinkPast={!hint}
        onPick={pick}
      />
      <p role="status" class={verdict === "no" ? "outlook caveat" : "outlook"}>
        {shuffle.isBusy
          ? "Looking for a shuffle that can be cleared…"
          : outlook(verdict, cards, moves.length, ways)}{" "}
        {hint ? `Try ${cellName(hint.from)} and ${cellName(hint.to)}.` : remark}
      </p>
      <Problem text={search.error ?? shuffle.error} />
      <small>
        {counted(shuffles, "shuffle")} used
        {typeof mostShuffles === "number" && ` of ${mostShuffles}`}
      </small>
    </>
  );
}
