// Fix a level: paint its cells, change its keys, and see its shares beside the old ones.

import type { PlainLevel } from "boardsift/levels";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { isShape, labelsOf, tilesOfLevel } from "../levels/tiles";
import { Problem } from "../parts/fields";
import { LevelKeys } from "../parts/LevelKeys";
import { MendButton, useMending } from "../parts/Mending";
import { Painter } from "../parts/Painter";
import { LargerBudget, Shares } from "../parts/Shares";
import { UndoButtons } from "../parts/UndoButtons";
import { edited } from "../state/editing";
import type { PackLevel } from "../state/pack";
import { surveyOf, useSurveys } from "../state/surveys";
import type { ProjectState } from "../state/useProject";
import { explainNext } from "./ExplainView";

interface Props {
  state: ProjectState;
  found: PackLevel;
  packError?: string;
}

export function LevelView(props: Props): VNode {
  const { title, original, current } = props.found;
  return (
    <>
      <h1 tabIndex={-1}>{title}</h1>
      {current.level && original.level ? (
        <Editor {...props} level={current.level} asRead={original.level} />
      ) : (
        <>
          <Problem text={current.problem?.[1]} />
          <p>
            Its cells could not be read. Correct the file, or{" "}
            <a href="#filter">change the filter</a>.
          </p>
        </>
      )}
    </>
  );
}

function Editor({
  state,
  found,
  packError,
  level,
  asRead,
}: Props & { level: PlainLevel; asRead: PlainLevel }): VNode {
  const [{ place, original, current }, { run }] = [found, state.project];
  // In a long pack, the survey may not have come to this level yet.
  const error = useSurveys(
    useMemo(() => [original], [original]),
    run,
  );
  const [before, now] = [surveyOf(original, run), surveyOf(current, run)];
  const edit = (change: (level: PlainLevel) => PlainLevel): void =>
    state.change(edited([found], change));
  const mending = useMending(level, run.budget, (grid) => edit((it) => ({ ...it, grid })));
  const cards = tilesOfLevel(level)
    .flat()
    .filter((tile) => tile.look === "card").length;
  const labels = isShape(level) ? [] : labelsOf(tilesOfLevel(level));
  const oddKinds = [...new Set(labels)].filter(
    (kind) => labels.filter((label) => label === kind).length % 2 === 1,
  );
  const isLostDeal = !isShape(level) && now?.row.yes === 0;
  return (
    <>
      <div class="controls">
        <a class="button main" href={`#play/${place + 1}`}>
          Play it
        </a>
        <button
          type="button"
          aria-disabled={current === original}
          onClick={() => edit(() => asRead)}
        >
          Drop its edits
        </button>
        <UndoButtons {...state} />
      </div>
      <div class="columns">
        <div>
          <Painter
            level={level}
            original={asRead}
            shades={now?.cardsLeft}
            marked={mending.swaps.flat()}
            onChange={edit}
          />
          <small>The redder a cell, the more of all games got stuck with a card still there.</small>
        </div>
        <div>
          <Shares now={now?.row} before={before?.row} isEdited={current !== original} />
          {!!now?.row.unknown && <LargerBudget {...state} />}
          <div class="controls">
            <MendButton mending={mending} isLost={isLostDeal} />
            {isLostDeal && (
              <button type="button" onClick={() => explainNext(level)}>
                See why it is lost
              </button>
            )}
          </div>
          <Problem text={error ?? packError ?? now?.row.problem} />
          {now?.row.problem && cards % 2 === 1 && (
            <p>Cards leave in pairs. Paint one more cell, or give it an even number of cards.</p>
          )}
          {oddKinds.length > 0 && (
            <p>Cards leave in pairs, and there is an odd number of {oddKinds.join(", ")}.</p>
          )}
          {now?.traps.map((trap) => (
            <p class="caveat" key={trap}>
              {trap}
            </p>
          ))}
          <LevelKeys level={level} onChange={edit} />
        </div>
      </div>
    </>
  );
}
