// Play a level: deals it, and hands each deal to a game. The game waits while its player looks elsewhere.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { isShape } from "../levels/tiles";
import { Problem, Switch } from "../parts/fields";
import { Game, type Turn } from "../parts/Game";
import { useDraft } from "../state/drafts";
import type { PackLevel } from "../state/pack";
import { textOf } from "../state/project";
import type { ProjectState } from "../state/useProject";
import { useJob } from "../work/useJob";

interface Table {
  seed: number;
  isClearable: boolean;
  /** The level that the turns were dealt from, as text. */
  level?: string;
  turns?: Turn[];
  /** Whether an edit ended the game before this one. */
  wasEdited?: boolean;
}

export function PlayView({ state, found }: { state: ProjectState; found: PackLevel }): VNode {
  const [{ level }, { budget }] = [found.current, state.project.run];
  const [table, setTable] = useDraft<Table>(`game ${found.place} ${state.name}`, {
    seed: 1,
    isClearable: false,
  });
  const [{ seed, isClearable }, text] = [table, textOf(level)];
  const turns = table.level === text ? table.turns : undefined;
  const dealt = useJob(
    "deal",
    useMemo(
      () => (level && !turns ? [level, seed, isClearable, budget] : null),
      [text, !turns, seed, isClearable, budget],
    ),
  );
  useLayoutEffect(() => {
    const wasEdited = (table.turns?.length ?? 0) > 1;
    if (dealt.value)
      setTable({
        seed,
        isClearable,
        level: text,
        turns: [{ board: dealt.value, shuffles: 0 }],
        wasEdited,
      });
  }, [dealt.value]);
  return (
    <>
      <h1 tabIndex={-1}>Play {found.title}</h1>
      <div class="controls">
        <a class="button" href={`#level/${found.place + 1}`}>
          Edit it
        </a>
        <button type="button" onClick={() => setTable({ seed: seed + 1, isClearable })}>
          {level && isShape(level) ? "New deal" : "Start again"}
        </button>
        {level && isShape(level) && (
          <Switch
            label="Only deals that can be cleared"
            value={isClearable}
            onChange={(it) => setTable({ seed, isClearable: it })}
          />
        )}
      </div>
      <Problem text={dealt.error ?? (level ? null : found.current.problem?.[1])} />
      {dealt.isBusy && <p role="status">Dealing…</p>}
      {turns && (
        <Game
          turns={turns}
          onTurns={(it) => setTable({ ...table, turns: it })}
          mostShuffles={level?.max_shuffles}
          budget={budget}
        />
      )}
      {turns?.length === 1 && table.wasEdited && (
        <p class="caveat">The level has changed since your last game, so this is a new one.</p>
      )}
    </>
  );
}
