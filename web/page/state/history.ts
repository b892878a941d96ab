// Undo and redo. The whole history is kept in the browser's own storage, so it survives a reload.

import { get, set } from "idb-keyval";
import { useState } from "preact/hooks";
import { EXAMPLE, type Project } from "./project";

/** A later form of what is stored must take another key, and read this one too. */
const KEY = "boardsift-history-1";
const MOST_STEPS = 200;

export interface History {
  past: Project[];
  present: Project;
  future: Project[];
}

export interface ProjectState {
  project: Project;
  change(part: Partial<Project>): void;
  /** Absent when there is no step to take. */
  undo?: () => void;
  redo?: () => void;
  storage: "saved" | "saving" | "refused";
}

export async function loadHistory(): Promise<History> {
  try {
    const saved = await get<History>(KEY);
    if (saved) return saved;
  } catch {
    // The browser allows no storage, which the first edit will report.
  }
  return { past: [], present: EXAMPLE, future: [] };
}

export function useProject(saved: History): ProjectState {
  const [history, setHistory] = useState(saved);
  const [stored, setStored] = useState<History | "refused">(saved);
  const { past, present, future } = history;
  const go = async (next: History): Promise<void> => {
    setHistory(next);
    try {
      await set(KEY, next);
      setStored(next);
    } catch {
      setStored("refused");
    }
  };
  const [previous, next] = [past.at(-1), future[0]];
  return {
    project: present,
    change: (part) =>
      go({
        past: [...past, present].slice(-MOST_STEPS),
        present: { ...present, ...part },
        future: [],
      }),
    undo:
      previous &&
      (() => go({ past: past.slice(0, -1), present: previous, future: [present, ...future] })),
    redo: next && (() => go({ past: [...past, present], present: next, future: future.slice(1) })),
    storage: stored === "refused" ? stored : stored === history ? "saved" : "saving",
  };
}
