// Play a level: deals it, and hands each deal to a game.

import { Board } from "boardsift";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { isShape } from "../levels/tiles";
import { Problem, Switch } from "../parts/fields";
import { Game } from "../parts/Game";
import type { PackLevel } from "../state/pack";
import { useJob } from "../work/useJob";

export function PlayView({ found, budget }: { found: PackLevel; budget: string }): VNode {
  const { level } = found.current;
  const [seed, setSeed] = useState(1);
  const [isClearable, setClearable] = useState(false);
  const dealt = useJob(
    "deal",
    useMemo(() => level && [level, seed, isClearable, budget], [level, seed, isClearable, budget]),
  );
  const deal = useMemo(() => dealt.value && Board.from(dealt.value), [dealt.value]);
  return (
    <>
      <h1 tabIndex={-1}>Play {found.title}</h1>
      <div class="controls">
        <a class="button" href={`#level/${found.place + 1}`}>
          Edit it
        </a>
        <button type="button" onClick={() => setSeed(seed + 1)}>
          {level && isShape(level) ? "New deal" : "Start again"}
        </button>
        {level && isShape(level) && (
          <Switch
            label="Only deals that can be cleared"
            value={isClearable}
            onChange={setClearable}
          />
        )}
      </div>
      <Problem text={dealt.error ?? (level ? null : found.current.problem?.[1])} />
      {dealt.isBusy && <p role="status">Dealing…</p>}
      {deal && <Game deal={deal} mostShuffles={level?.max_shuffles} budget={budget} />}
    </>
  );
}
