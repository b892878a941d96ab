// From files that have been given to the pack in hand.

import { counted } from "../levels/format";
import { inWorker } from "../work/pool";
import { changed, startedWith } from "./history";
import { nameOfPack, type PackFile, type Project, type Source } from "./project";
import { loadPack } from "./storage";
import type { ProjectState } from "./useProject";

const MOST_NAMED = 5;

async function earlierCopy(files: PackFile[], state: ProjectState): Promise<Project | undefined> {
  const name = nameOfPack(files);
  return name === state.name ? state.project : (await loadPack(name))?.present;
}

/** A newer copy of a pack is read as the one before it was. */
export async function sourceOf(
  files: PackFile[],
  isOnDisk: boolean,
  state: ProjectState,
): Promise<Source> {
  return { files, isOnDisk, reading: (await earlierCopy(files, state))?.reading ?? {} };
}

/**
 * Takes the source in hand. A level keeps its edits if it has the cells that it had before. If some do not,
 * this gives words that say so.
 */
export async function accept(source: Source, state: ProjectState): Promise<string | undefined> {
  const [name, earlier] = [nameOfPack(source.files), await earlierCopy(source.files, state)];
  const count = Object.keys(earlier?.edits ?? {}).length;
  const { edits, dropped } =
    earlier && count > 0
      ? await inWorker("carryEdits", [earlier, source], new AbortController().signal)
      : { edits: {}, dropped: [] };
  const part = (): Partial<Project> => ({ ...source, edits });
  if (name === state.name) {
    state.change(part);
  } else {
    const history =
      (await loadPack(name)) ?? startedWith({ ...source, run: state.project.run, edits });
    state.open({ name, history }, changed(part));
  }
  if (dropped.length === 0) return undefined;
  const titles =
    dropped.length > MOST_NAMED ? counted(dropped.length, "level") : dropped.join(", ");
  return `The cells of ${titles} are no longer read as before, so your edits there were dropped. Undo goes back to the earlier pack, with those edits.`;
}
