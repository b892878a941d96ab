// From files that have been given to the pack in hand.

import { counted } from "../levels/format";
import { inWorker } from "../work/pool";
import { changed, startedWith } from "./history";
import { nameOfPack, type PackFile, type Project, type Source } from "./project";
import { loadPack } from "./storage";
import type { ProjectState } from "./useProject";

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
 * Takes the source in hand. A level keeps its edits if it is read as it was before. If some do not,
 * this gives words that say so.
 */
export async function accept(source: Source, state: ProjectState): Promise<string | undefined> {
  const [name, earlier] = [nameOfPack(source.files), await earlierCopy(source.files, state)];
  const count = Object.keys(earlier?.edits ?? {}).length;
  const edits =
    earlier && count > 0
      ? await inWorker("carryEdits", [earlier, source], new AbortController().signal)
      : {};
  const part = (): Partial<Project> => ({ ...source, edits });
  if (name === state.name) {
    state.change(part);
  } else {
    const history =
      (await loadPack(name)) ?? startedWith({ ...source, run: state.project.run, edits });
    state.open({ name, history }, changed(part));
  }
  const dropped = count - Object.keys(edits).length;
  if (dropped === 0) return undefined;
  return `The files have changed in ${counted(dropped, "level")} that you had edited here, so those edits were set aside. Undo brings them back.`;
}
