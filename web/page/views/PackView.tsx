// Check a pack: its survey's settings and progress, its worst levels, its curve and its table.

import type { VNode } from "preact";
import { withLabels } from "../labels";
import { counted, percent, shareOf, titleOfFiles } from "../levels/format";
import { Curve } from "../parts/Curve";
import { Notes, Problem, TextField } from "../parts/fields";
import { LevelTable } from "../parts/LevelTable";
import { RuleFields } from "../parts/ReadingFields";
import { LargerBudget } from "../parts/Shares";
import { Thumbnail } from "../parts/Thumbnail";
import { UndoButtons } from "../parts/UndoButtons";
import type { Pack, PackLevel } from "../state/pack";
import type { Reading, Run } from "../state/project";
import type { ProjectState } from "../state/useProject";

const WORST = 4;
const MOST_PROBLEMS = 10;

interface Props {
  state: ProjectState;
  pack: Pack;
  /** Files that were given, and still wait for their filter. */
  unread?: string;
}

export function PackView({ state, pack, unread }: Props): VNode {
  const { levels } = pack;
  const { files } = state.project;
  const problems = levels.filter((level) => level.survey?.row.problem);
  const isAssumed = ({ current, survey }: PackLevel): boolean =>
    !!survey?.row.dealer && current.level?.dealer !== survey.row.dealer;
  const assumed = levels.filter(isAssumed).length;
  const worst = worstFirst(levels).slice(0, WORST);
  return (
    <>
      <h1 tabIndex={-1}>{titleOfFiles(files)}</h1>
      <p>
        A <b>deal</b> is one way that a level's cards can fall. <b>Clearable</b> is the share of
        deals that perfect play clears. <b>Stuck</b> is the share of games in which a player who
        does not look ahead needs a shuffle, and <b>finished</b> the share that this player clears
        within the shuffles that the level allows.
      </p>
      <div class="controls">
        <a class="button main" href="#open">
          Open your own pack
        </a>
        <UndoButtons {...state} />
        {unread && <a href="#read">Go on reading {unread}</a>}
      </div>
      <Settings {...state} />
      <Progress {...pack} />
      <Problem text={pack.error} />
      <Notes notes={pack.notes} />
      {levels.some(({ survey }) => survey?.row.unknown) && <LargerBudget {...state} />}
      {assumed > 0 && (
        <p class="caveat">
          Cards go evenly round the kinds in {counted(assumed, "level")} with no dealer. Many games
          pick each pair's kind at random, which is often far easier. If yours does, choose that
          dealer in the settings.
        </p>
      )}
      {problems.length > 0 && (
        <h2>{counted(problems.length, "level")} could not be read or dealt</h2>
      )}
      {problems.slice(0, MOST_PROBLEMS).map(({ place, title, survey }) => (
        <p key={place} class="problem">
          <a href={`#level/${place + 1}`}>{title}</a>: {withLabels(survey?.row.problem ?? "")}
        </p>
      ))}
      {worst.length > 0 && (
        <section aria-labelledby="worst">
          <h2 id="worst">The worst levels</h2>
          <p>
            The larger a cell's red square, the more of all games got stuck with a card still there.
          </p>
          <div class="worst">
            {worst.map((level) => (
              <WorstLevel key={level.place} {...level} />
            ))}
          </div>
        </section>
      )}
      {levels.length > 1 && <h2>Difficulty along the pack</h2>}
      {levels.length > 1 && <Curve levels={levels} />}
      {levels.length > 0 && <h2>Every level</h2>}
      {levels.length > 0 && <LevelTable levels={levels} pack={state.name} />}
    </>
  );
}

function worstFirst(levels: PackLevel[]): PackLevel[] {
  const flawed = levels.filter(
    ({ survey }) => survey?.rank && (survey.row.stuck !== 0 || survey.row.share !== 1),
  );
  return flawed.sort((a, b) => {
    const gaps = a.survey?.rank?.map((figure, at) => figure - (b.survey?.rank?.[at] ?? 0));
    return gaps?.find((gap) => gap !== 0) ?? 0;
  });
}

function WorstLevel({ place, title, current, survey }: PackLevel): VNode {
  return (
    <a href={`#level/${place + 1}`}>
      {current.level && <Thumbnail level={current.level} side={170} shades={survey?.cardsLeft} />}
      <b class="name">{title}</b>
      <span>
        <b>{shareOf(survey?.row, "share")}</b> clearable
      </span>
      <span>
        <b>{percent(survey?.row.stuck)}</b> stuck
      </span>
      <span>
        <b>{percent(survey?.row.finished)}</b> finished
      </span>
      <b class="trap">{survey?.traps[0]}</b>
    </a>
  );
}

function Progress({
  levels,
  surveyed,
  isReading,
  isStopped,
  setStopped,
  error,
}: Pack): VNode | null {
  if (error) return null;
  const isDone = !isReading && surveyed === levels.length;
  const count = `${surveyed.toLocaleString("en")} of ${counted(levels.length, "level")}`;
  const words = isDone
    ? `Surveyed ${counted(surveyed, "level")}.`
    : isStopped
      ? `Stopped at ${count}.`
      : "Surveying…";
  return (
    <div class="controls">
      <span role="status">{isReading ? "Reading…" : words}</span>
      {!isDone && !isReading && (
        <>
          <progress max={levels.length} value={surveyed} aria-label="Levels surveyed" />
          {!isStopped && <span>{count}</span>}
          <button type="button" onClick={() => setStopped(!isStopped)}>
            {isStopped ? "Go on" : "Stop"}
          </button>
        </>
      )}
    </div>
  );
}

function Settings({ project: { run, reading }, change }: ProjectState): VNode {
  const setRun = (part: Partial<Run>): void => change((it) => ({ run: { ...it.run, ...part } }));
  const setReading = (part: Reading): void =>
    change((it) => ({ reading: { ...it.reading, ...part } }));
  return (
    <details>
      <summary>
        Settings: {run.count} deals of each level, seed {run.seed}
      </summary>
      <div class="fields">
        <TextField
          label="Deals of each level"
          value={run.count}
          onChange={(count) => setRun({ count })}
        />
        <TextField label="Seed" value={run.seed} onChange={(seed) => setRun({ seed })} />
        <TextField
          label="Search budget of a deal"
          value={run.budget}
          onChange={(budget) => setRun({ budget })}
        />
      </div>
      <p>For levels that do not say:</p>
      <RuleFields reading={reading} onChange={setReading} />
      <a href="#filter">Change the filter, or how cells are written</a>
    </details>
  );
}
