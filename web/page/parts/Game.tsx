// One deal in play, with hints, undo and shuffles. Searches run in a worker.

import { Board, type Cell, type Move, type Verdict } from "boardsift";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { counted } from "../levels/format";
import { isSameCell, tilesOfBoard } from "../levels/tiles";
import type { Jobs } from "../work/pool";
import { useJob } from "../work/useJob";
import { Problem } from "./fields";
import { cellName, Grid } from "./Grid";

interface Turn {
  board: Board;
  shuffles: number;
  /** The move that led here. */
  move?: Move;
  /** What is known with no search, from the turn before. */
  known?: { verdict: Verdict; moves: Move[] };
}

interface Props {
  deal: Board;
  mostShuffles?: number;
  budget: string;
}

function joins({ from, to }: Move, a: Cell | undefined, b: Cell): boolean {
  return (isSameCell(a, from) && isSameCell(b, to)) || (isSameCell(a, to) && isSameCell(b, from));
}

function outlook(verdict: Verdict | undefined, cards: number, moves: number): string {
  if (cards === 0) return "Cleared!";
  const counts = `${counted(cards, "card")} left, and ${counted(moves, "move")} open.`;
  if (verdict === "yes") return `${counts} It can still be won.`;
  if (verdict === "no") return `${counts} It can no longer be won: undo, or shuffle.`;
  return `${counts} ${verdict ? "The search budget ran out before it could tell if this can be won." : "Thinking…"}`;
}

export function Game({ deal, mostShuffles, budget }: Props): VNode {
  const [turns, setTurns] = useState<Turn[]>([{ board: deal, shuffles: 0 }]);
  const [picked, setPicked] = useState<Cell>();
  const [remark, setRemark] = useState("");
  const [hasHint, setHasHint] = useState(false);
  const [shuffleArgs, setShuffleArgs] = useState<Parameters<Jobs["reshuffle"]> | null>(null);
  const turn = turns.at(-1) as Turn;
  const { board, shuffles } = turn;
  const search = useJob(
    "solve",
    useMemo(() => (turn.known ? null : [turn.board, { budget }]), [turn, budget]),
  );
  const shuffle = useJob("reshuffle", shuffleArgs);
  const [tiles, moves] = useMemo(() => [tilesOfBoard(board), board.moves()] as const, [board]);
  const outcome = turn.known ?? search.value;
  const hint = hasHint ? outcome?.moves[0] : undefined;
  const cards = tiles.flat().filter((tile) => tile.look === "card").length;

  const go = (next: Turn[]): void => {
    setTurns(next);
    setPicked(undefined);
    setRemark("");
    setHasHint(false);
    setShuffleArgs(null);
  };
  // Before the next frame, or the shuffle could replace a move that was made meanwhile.
  useLayoutEffect(() => {
    if (shuffle.value) go([...turns, { board: Board.from(shuffle.value), shuffles: shuffles + 1 }]);
  });

  const pick = (cell: Cell): void => {
    const move = moves.find((it) => joins(it, picked, cell));
    const tile = tiles[cell[0]]?.[cell[1]];
    if (move) {
      const [first, ...rest] = outcome?.moves ?? [];
      const isKnown =
        outcome && (outcome.verdict === "no" || (first && joins(first, picked, cell)));
      const known = isKnown ? { verdict: outcome.verdict, moves: rest } : undefined;
      go([...turns, { board: board.play(move), shuffles, move, known }]);
    } else if (tile?.look !== "card" || tile.isFrozen || isSameCell(picked, cell)) {
      setPicked(undefined);
      setRemark(tile?.isFrozen ? "That card is frozen until one beside it leaves." : "");
    } else {
      const isAlike = picked && tiles[picked[0]]?.[picked[1]]?.label === tile.label;
      setPicked(cell);
      setRemark(isAlike ? "No line with two turns or fewer joins those cards." : "");
    }
  };

  const canShuffle = cards > 0 && !(typeof mostShuffles === "number" && shuffles >= mostShuffles);
  return (
    <>
      <div class="controls">
        <button
          type="button"
          class="main"
          aria-disabled={!outcome?.moves[0]}
          onClick={() => setHasHint(true)}
        >
          Hint
        </button>
        <button
          type="button"
          aria-disabled={turns.length === 1}
          onClick={() => turns.length > 1 && go(turns.slice(0, -1))}
        >
          Undo
        </button>
        <button
          type="button"
          aria-disabled={!canShuffle}
          onClick={() => canShuffle && setShuffleArgs([board, turns.length, budget])}
        >
          Shuffle
        </button>
        <small>
          {counted(shuffles, "shuffle")} used
          {typeof mostShuffles === "number" && ` of ${mostShuffles}`}
        </small>
      </div>
      <p role="status" class={outcome?.verdict === "no" ? "outlook caveat" : "outlook"}>
        {shuffle.isBusy
          ? "Looking for a shuffle that can be cleared…"
          : outlook(outcome?.verdict, cards, moves.length)}{" "}
        {hint ? `Try ${cellName(hint.from)} and ${cellName(hint.to)}.` : remark}
      </p>
      <Problem text={search.error ?? shuffle.error} />
      <Grid
        label="The deal. Pick two cards of one kind."
        tiles={tiles}
        hasRing={board.rules.includes("outside")}
        marked={picked ? [picked] : hint && [hint.from, hint.to]}
        link={hint ?? turn.move}
        isLinkPast={!hint}
        onPick={pick}
      />
    </>
  );
}
