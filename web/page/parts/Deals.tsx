// Deals to ship with a game, in its own ids.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../levels/format";
import { idWithTwoUses, withFreeIds } from "../levels/ids";
import { useDraft } from "../state/drafts";
import { edited } from "../state/editing";
import type { Pack, PackLevel } from "../state/pack";
import type { ProjectState } from "../state/useProject";
import type { Jobs } from "../work/pool";
import { useJob } from "../work/useJob";
import { download } from "./Download";
import { Notes, Problem, TextField } from "./fields";

const MOST_NAMED = 10;

interface Props {
  state: ProjectState;
  pack: Pack;
  /** Whether the survey has ended, or been stopped. */
  isReady: boolean;
}

function Titles({ levels }: { levels: PackLevel[] }): VNode {
  return (
    <>
      {levels.slice(0, MOST_NAMED).map(({ place, title }, at) => (
        <span key={place}>
          {at > 0 && ", "}
          <a href={`#level/${place + 1}`}>{title}</a>
        </span>
      ))}
      {levels.length > MOST_NAMED && " and more"}.
    </>
  );
}

export function Deals({ state, pack, isReady }: Props): VNode {
  const { seed, budget } = state.project.run;
  const [count, setCount] = useDraft("deals to export", "1");
  const [args, setArgs] = useState<Parameters<Jobs["clearableDeals"]> | null>(null);
  const job = useJob("clearableDeals", args);
  useEffect(() => {
    if (job.value) download("deals.json", job.value.text);
  }, [job.value]);
  const dealt = pack.levels.filter(({ survey }) => survey?.row.yes);
  const left = pack.levels.filter(({ survey }) => (survey || isReady) && !survey?.row.yes);
  const clashing = dealt.filter(
    ({ current: { level } }) => level && idWithTwoUses(level) !== undefined,
  );
  const start = (event: MouseEvent): void => {
    if (!job.isBusy && event.detail < 2)
      setArgs([dealt.map((it) => it.current), count, seed, budget]);
  };
  return (
    <>
      <p>
        Deals to ship with your game, in its own ids. Each is proved clearable, and comes with its
        solution.
      </p>
      {left.length > 0 && (
        <p class="caveat">
          They leave out {counted(left.length, "level")} with a problem, or of which the survey
          cleared no deal: <Titles levels={left} />
        </p>
      )}
      {clashing.length > 0 && (
        <div class="caveat">
          In {counted(clashing.length, "level")}, a card would have the same id as an empty cell or
          a stone. Type your game's “Ids of the cards” in <Titles levels={clashing} />
          <div class="controls">
            <button type="button" onClick={() => state.change(edited(clashing, withFreeIds))}>
              Or use the lowest free ids
            </button>
          </div>
        </div>
      )}
      <div class="fields">
        <TextField label="Deals of each level" value={count} onChange={setCount} />
      </div>
      <div class="controls">
        <button
          type="button"
          class="main"
          disabled={!isReady || dealt.length === 0 || clashing.length > 0}
          onClick={start}
        >
          Download deals.json
        </button>
        {job.isBusy && <progress aria-label="Dealing" />}
        {job.isBusy && (
          <button type="button" onClick={() => setArgs(null)}>
            Stop dealing
          </button>
        )}
      </div>
      <Problem text={job.error} />
      <Notes notes={job.value?.notes ?? []} />
    </>
  );
}
