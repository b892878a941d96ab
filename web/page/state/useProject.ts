// The pack in hand. A change shows at once, and is then merged with what other tabs have stored.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { changed, type Difference, difference, redone, type Step, undone } from "./history";
import { copiesOf, type Project, textOf } from "./project";
import {
  loadPack,
  noteUnsaved,
  onOtherTabs,
  rememberInHand,
  type Saved,
  saveStep,
} from "./storage";

export interface ProjectState {
  /** The pack's name. */
  name: string;
  project: Project;
  /** One step of undo. `part` may be called again, on the project as another tab has left it. */
  change(part: (project: Project) => Partial<Project>): void;
  /** Takes another pack in hand, with any step on it. The one before stays in storage. */
  open(saved: Saved, step?: Step): void;
  /** Absent when there is no step to take. */
  undo?: () => void;
  redo?: () => void;
  storage: "saved" | "saving" | "refused";
}

/** `onTravel` hears what an undo or a redo has changed. */
export function useProject(
  first: Saved,
  onTravel: (verb: string, change: Difference) => void,
): ProjectState {
  const [saved, setSaved] = useState(first);
  const [storage, setStorage] = useState<ProjectState["storage"]>("saved");
  // Two events can come between two frames, so steps are taken from here and not from what was drawn.
  const tab = useRef({ saved, writes: 0 }).current;
  const show = (next: Saved): void => {
    tab.saved = next;
    setSaved(next);
  };

  const take = async (step: Step): Promise<void> => {
    const before = tab.saved;
    show({ ...before, history: step(before.history) });
    noteUnsaved(tab.saved);
    rememberInHand(before.name);
    setStorage("saving");
    tab.writes++;
    const history = await saveStep(before, step).catch(() => undefined);
    if (--tab.writes > 0 && history) return;
    setStorage(history ? "saved" : "refused");
    if (!history) return;
    noteUnsaved(undefined);
    if (before.name === tab.saved.name && storage !== "refused") show({ ...before, history });
  };

  useEffect(
    () =>
      onOtherTabs(async (name) => {
        const history = await loadPack(name);
        const isNewer =
          history && name === tab.saved.name && history.revision > tab.saved.history.revision;
        if (isNewer && tab.writes === 0) show({ name, history });
      }),
    [],
  );

  const travel = (verb: string, step: Step) => (): void => {
    const { history } = tab.saved;
    const change = difference(history.present, step(history).present);
    take(step);
    if (change) onTravel(verb, change);
  };
  const { past, present, future } = saved.history;
  return {
    name: saved.name,
    project: useSteady(present),
    change: (part) => take(changed(part)),
    open(other, step = (history) => history) {
      show(other);
      take(step);
    },
    undo: past.length > 0 ? travel("Undid", undone) : undefined,
    redo: future.length > 0 ? travel("Redid", redone) : undefined,
    storage,
  };
}

/** What comes back from storage is all new objects. This keeps the old ones that are equal, so that no job starts again. */
function useSteady(project: Project): Project {
  const files = useMemo(() => project.files, [copiesOf(project.files)]);
  const reading = useMemo(() => project.reading, [textOf(project.reading)]);
  const run = useMemo(() => project.run, [textOf(project.run)]);
  const edits = useMemo(
    () => project.edits,
    [useMemo(() => textOf(project.edits), [project.edits])],
  );
  return useMemo(() => ({ ...project, files, reading, run, edits }), [files, reading, run, edits]);
}
