// Fix a level: paint its cells, change its keys, and see its shares beside the old ones.

import type { Id } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../levels/format";
import { BRUSHES, type Brush, cardIds, painted } from "../levels/painting";
import { isShape, withoutPadding } from "../levels/tiles";
import { Choice, Problem } from "../parts/fields";
import { Grid } from "../parts/Grid";
import { LevelKeys } from "../parts/LevelKeys";
import { Shares } from "../parts/Shares";
import { UndoButtons } from "../parts/UndoButtons";
import type { ProjectState } from "../state/history";
import type { PackLevel } from "../state/pack";
import { surveyOf, useSurveys } from "../state/surveys";

export function LevelView({
  state,
  found,
  packError,
}: {
  state: ProjectState;
  found: PackLevel;
  packError?: string;
}): VNode {
  const { place, title, original, current } = found;
  const { run, edits } = state.project;
  const [brush, setBrush] = useState<Brush>("stone");
  const [cardPlace, setCardPlace] = useState(0);
  // In a long pack, the survey may not have come to this level yet.
  const error = useSurveys(
    useMemo(() => [original], [original]),
    run,
  );
  const [before, now] = [surveyOf(original, run), surveyOf(current, run)];
  const { level } = current;
  const heading = <h1 tabIndex={-1}>{title}</h1>;
  if (!level || !original.level) {
    return (
      <>
        {heading}
        <Problem text={now?.row.problem} />
        <p>
          Its cells could not be read. Mend the file, or <a href="#filter">change the filter</a>.
        </p>
      </>
    );
  }

  const { [place]: _, ...otherEdits } = edits;
  const edit = (next: PlainLevel): void => {
    const text = JSON.stringify(next);
    if (text === JSON.stringify(level)) return;
    const isOriginal = text === JSON.stringify(original.level);
    state.change({
      edits: isOriginal
        ? otherEdits
        : { ...edits, [place]: { ...original, level: next, problem: null } },
    });
  };
  const ids = cardIds(level, original.level);
  const tiles = withoutPadding(level);
  const cards = tiles.flat().filter((tile) => tile.look === "card").length;
  const padding = level.padding ?? 0;
  return (
    <>
      {heading}
      <div class="controls">
        <a class="button main" href={`#play/${place + 1}`}>
          Play it
        </a>
        <button
          type="button"
          aria-disabled={current === original}
          onClick={() => edit(original.level ?? level)}
        >
          Drop its edits
        </button>
        <UndoButtons {...state} />
      </div>
      <div class="columns">
        <div>
          <fieldset class="brushes">
            <legend>Paint with</legend>
            {Object.entries(BRUSHES).map(([name, words]) => (
              <label key={name}>
                <input
                  type="radio"
                  name="brush"
                  checked={name === brush}
                  onChange={() => setBrush(name as Brush)}
                />
                <span class={name === "ice" ? "tile card frozen" : `tile ${name}`} />
                {words}
              </label>
            ))}
          </fieldset>
          {brush === "card" && !isShape(level) && (
            <Choice
              label="Kind to paint"
              choices={ids.map((id, at) => [String(at), String(id)])}
              value={String(cardPlace)}
              onChange={(text) => setCardPlace(Number(text))}
            />
          )}
          <Grid
            label="The level's cells"
            tiles={tiles}
            shades={now?.cardsLeft}
            isBrush
            onPick={([row, col]) =>
              edit(
                painted(
                  level,
                  [row + padding, col + padding],
                  brush,
                  (ids[cardPlace] ?? ids[0]) as Id,
                ),
              )
            }
          />
          <small>
            {now?.row.no
              ? `How often each cell kept its card when the player got stuck, on the ${counted(now.row.no, "deal")} that cannot be cleared.`
              : "How often each cell kept its card, in the games where the player got stuck."}
          </small>
        </div>
        <div>
          <Shares now={now?.row} before={before?.row} isEdited={current !== original} />
          <Problem text={error ?? packError ?? now?.row.problem} />
          {now?.row.problem && cards % 2 === 1 && (
            <p>Cards leave in pairs. Paint one more cell, or give it an even number of cards.</p>
          )}
          {now?.traps.map((trap) => (
            <p class="caveat" key={trap}>
              {trap}
            </p>
          ))}
          <LevelKeys level={level} onChange={(keys) => edit({ ...level, ...keys })} />
        </div>
      </div>
    </>
  );
}
