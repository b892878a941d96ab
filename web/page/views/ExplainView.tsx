// Explain a board of either game: step through its solution or its chase, or see what blocks it.

import { Board, type Explanation, type Holes, type Verdict } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { cellName, MOVEMENTS } from "../levels/format";
import { isSameCell, labelsOf, tilesOfBoard } from "../levels/tiles";
import { HolesChoice, Notes, Problem, Switch, TextArea, TextField } from "../parts/fields";
import { Grid } from "../parts/Grid";
import { useDraft, writeDraft } from "../state/drafts";
import { quiet } from "../work/errors";
import { TYPING_MS, useJob } from "../work/useJob";

const SAMPLES = {
  "A deal": "ABCA\nDBCD\nEFFE",
  "A lost deal": "ABCCE\nBADDE",
  "A Matrix chase":
    "########\n#A...#P#\n#.##.#.#\n#..M...#\n#.##.#.#\n#....#.#\n#A##...#\n########",
};
const VERDICTS: Record<Verdict, string> = {
  yes: "It can be cleared",
  no: "It cannot be cleared",
  unknown: "It is undecided",
  escape: "The runner escapes",
  eliminated: "The runner is eliminated",
  trapped: "The runner is trapped",
};

/** Goes to this view, with the level in it. */
export function explainNext(level: PlainLevel): void {
  writeDraft("explained board", JSON.stringify(level));
  location.hash = "explain";
}

export function ExplainView(): VNode {
  const [text, setText] = useDraft("explained board", SAMPLES["A deal"]);
  const [outside, setOutside] = useDraft("explained outside", true);
  const [gravity, setGravity] = useDraft("explained movement", "none");
  const [holes, setHoles] = useDraft<Holes>("explained holes", "fill");
  const job = useJob(
    "explain",
    useMemo(
      () => (text.trim() ? [text, { outside, gravity, holes }] : null),
      [text, outside, gravity, holes],
    ),
    TYPING_MS,
  );
  return (
    <>
      <h1 tabIndex={-1}>Explain a board</h1>
      <div class="columns wide-right">
        <div>
          <TextArea
            label="A board of either game: rows of letters or numbers, or a level as JSON"
            rows={9}
            value={text}
            onChange={setText}
          />
          <div class="fields">
            <TextField
              label="Movement"
              suggestions={MOVEMENTS}
              value={gravity}
              onChange={(it) => setGravity(it || "none")}
            />
            <HolesChoice value={holes} onChange={setHoles} />
            <Switch label="Links may run outside" value={outside} onChange={setOutside} />
          </div>
          <div class="controls">
            {Object.entries(SAMPLES).map(([name, sample]) => (
              <button key={name} type="button" onClick={() => setText(sample)}>
                {name}
              </button>
            ))}
          </div>
        </div>
        <div>
          <p role="status" class="outlook">
            {job.isBusy && "Solving…"}
            {job.value && <b>{VERDICTS[job.value.told.verdict]}: </b>}
            {job.value && `${job.value.told.reason}.`}
          </p>
          <Problem text={job.error} />
          <Notes notes={job.value?.notes ?? []} />
          {job.value && (
            <Stepper start={Board.from(job.value.board, quiet)} told={job.value.told} />
          )}
        </div>
      </div>
    </>
  );
}

/** Shows the board before each move, with that move drawn on it. */
function Stepper({ start, told }: { start: Board; told: Explanation }): VNode {
  const isLost = told.longestGame.length > 0;
  const [moves, marked] = [isLost ? told.longestGame : told.moves, told.marked];
  const [step, setStep] = useState(0);
  const [boards] = useState([start]);
  while (boards.length <= step)
    boards.push((boards.at(-1) as Board).play(moves[boards.length - 1] ?? null));
  const [board, move] = [boards[step] as Board, moves[step]];
  const go = (wanted: number): void => setStep(Math.max(0, Math.min(wanted, moves.length)));
  const caption = move
    ? `Move ${step + 1} of ${moves.length}: ${cellName(move.from)} ${isSameCell(move.from, move.to) ? "waits" : `to ${cellName(move.to)}`}`
    : isLost
      ? "No move is left"
      : "After the last move";
  return (
    <>
      <Grid
        label="The board"
        tiles={tilesOfBoard(board)}
        kinds={labelsOf(tilesOfBoard(start))}
        hasRing={board.rules.includes("outside")}
        marked={move ? [move.from, move.to] : marked}
        link={move}
      />
      {start.game === "lianliankan" && (
        <small>Rules: {start.rules || "links stay inside, and nothing slides"}</small>
      )}
      {moves.length > 0 && (
        <>
          {isLost && (
            <p>This is the longest game that was found. Step through it to see where it ends.</p>
          )}
          <div class="controls">
            <button type="button" aria-disabled={step === 0} onClick={() => go(step - 1)}>
              Back
            </button>
            <input
              type="range"
              aria-label="Move"
              max={moves.length}
              value={step}
              onInput={(event) => go(event.currentTarget.valueAsNumber)}
            />
            <button type="button" class="main" aria-disabled={!move} onClick={() => go(step + 1)}>
              Next
            </button>
          </div>
          <p aria-live="polite">{caption}</p>
        </>
      )}
    </>
  );
}
