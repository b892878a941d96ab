// Each pack's history in the browser's own storage, which all tabs share.

import { del, get, keys, set, update } from "idb-keyval";
import { readDraft, writeDraft } from "./drafts";
import { changed, type History, type Step, startedWith } from "./history";
import { copiesOf, EXAMPLE, nameOfPack, type PackFile, type Project, packFile } from "./project";

/** A later form of what is stored must take other keys, and read these too. */
const PACK = "boardsift-pack-2:";
const LATEST = "boardsift-latest-pack";
/** One history for all packs, from before there were holes. */
const FORM_1 = "boardsift-history-1";

/** A pack's name, and its history. */
export interface Saved {
  name: string;
  history: History;
}

/** What a tab has changed, and storage has yet to confirm. */
interface Unsaved {
  name: string;
  copies: string;
  revision: number;
  part: Pick<Project, "reading" | "run" | "edits">;
}

const channel = new BroadcastChannel("boardsift");

/** Calls `listener` with the name of each pack that another tab changes. It gives the way to stop that. */
export function onOtherTabs(listener: (name: string) => void): () => void {
  const hear = ({ data }: MessageEvent<string>): void => listener(data);
  channel.addEventListener("message", hear);
  return () => channel.removeEventListener("message", hear);
}

/** Where the browser allows no storage there is none, which the first edit will report. */
export function loadPack(name: string): Promise<History | undefined> {
  return attempt(() => get<History>(PACK + name));
}

/** Takes the step on the stored history, or on `otherwise` if there is none, and gives the result. */
export async function saveStep({ name, history: otherwise }: Saved, step: Step): Promise<History> {
  let result = otherwise;
  await update<History>(PACK + name, (stored) => {
    result = step(stored ?? otherwise);
    return result;
  });
  channel.postMessage(name);
  return result;
}

export async function savedPacks(): Promise<string[]> {
  const all = (await attempt(() => keys<string>())) ?? [];
  return all.filter((key) => key.startsWith(PACK)).map((key) => key.slice(PACK.length));
}

export function removePack(name: string): Promise<void> {
  return attempt(() => del(PACK + name));
}

/** Makes it the pack that this tab has after a reload, and that a new tab starts with. */
export function rememberInHand(name: string): void {
  writeDraft("pack", name);
  attempt(() => set(LATEST, name));
}

/** A write to storage takes a moment, and a reload can come sooner. This note is written at once. */
export function noteUnsaved(saved: Saved | undefined): void {
  if (!saved) {
    writeDraft("unsaved", undefined);
    return;
  }
  const { files, reading, run, edits } = saved.history.present;
  const [copies, { revision }] = [copiesOf(files), saved.history];
  writeDraft<Unsaved>("unsaved", {
    name: saved.name,
    copies,
    revision,
    part: { reading, run, edits },
  });
}

/** The pack that this tab had in hand, or else the latest, or else the example. */
export async function loadInHand(): Promise<Saved> {
  const example = { name: nameOfPack(EXAMPLE.files), history: startedWith(EXAMPLE) };
  const latest = await attempt(async () => (await get<string>(LATEST)) ?? migrate());
  const name = readDraft<string>("pack") ?? latest ?? example.name;
  const history = await loadPack(name);
  const saved = history ? { name, history } : example;
  writeDraft("pack", saved.name);
  return withUnsaved(saved);
}

async function withUnsaved(saved: Saved): Promise<Saved> {
  const [unsaved, { present, revision }] = [readDraft<Unsaved>("unsaved"), saved.history];
  noteUnsaved(undefined);
  const isLater = unsaved?.name === saved.name && unsaved.revision > revision;
  if (!isLater || unsaved.copies !== copiesOf(present.files)) return saved;
  const step = changed(() => unsaved.part);
  return { ...saved, history: (await attempt(() => saveStep(saved, step))) ?? step(saved.history) };
}

/** Stores a history of the first form as a pack, and gives that pack's name. Its cards filled every empty cell. */
async function migrate(): Promise<string | undefined> {
  const old = await get<History>(FORM_1);
  if (!old) return undefined;
  const copies = new Map<Blob, PackFile>();
  const file = ({ name, blob }: PackFile): PackFile => {
    copies.set(blob, copies.get(blob) ?? packFile(name, blob));
    return copies.get(blob) as PackFile;
  };
  const project = ({ files, reading, edits, ...rest }: Project): Project => {
    const filled = Object.entries(edits).map(([place, edit]) => [
      place,
      { ...edit, level: edit.level && { ...edit.level, holes: "fill" } },
    ]);
    return {
      ...rest,
      files: files.map(file),
      reading: { ...reading, holes: "fill" },
      edits: Object.fromEntries(filled),
    };
  };
  const [past, present, future] = [
    old.past.map(project),
    project(old.present),
    old.future.map(project),
  ];
  const name = nameOfPack(present.files);
  await saveStep({ name, history: { past, present, future, revision: 0 } }, (history) => history);
  await set(LATEST, name);
  return name;
}

/** `undefined` if the browser refuses. */
export async function attempt<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}
