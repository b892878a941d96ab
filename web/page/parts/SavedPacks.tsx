// The other packs that this browser keeps, each with its edits.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { titleOfFiles } from "../levels/format";
import { loadPack, removePack, savedPacks } from "../state/storage";
import type { ProjectState } from "../state/useProject";

export function SavedPacks({ state }: { state: ProjectState }): VNode | null {
  const [names, setNames] = useState<string[]>([]);
  const list = (): Promise<void> => savedPacks().then(setNames);
  useEffect(() => void list(), []);
  const others = names.filter((name) => name !== state.name);
  const title = (name: string): string | undefined =>
    titleOfFiles(name.split("/").map((it) => ({ name: it })));
  const open = async (name: string): Promise<void> => {
    const history = await loadPack(name);
    if (history) state.open({ name, history });
    location.hash = "pack";
  };
  const remove = async (name: string): Promise<void> => {
    if (confirm(`Remove ${title(name)} and its edits from this browser?`)) await removePack(name);
    await list();
  };
  if (others.length === 0) return null;
  return (
    <>
      <h2>Packs that you had open</h2>
      {others.map((name) => (
        <p key={name} class="controls">
          <button type="button" title={name} onClick={() => open(name)}>
            Go back to <bdi>{title(name)}</bdi>
          </button>
          <button type="button" aria-label={`Remove ${title(name)}`} onClick={() => remove(name)}>
            Remove
          </button>
        </p>
      ))}
    </>
  );
}
