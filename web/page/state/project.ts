// All that a designer has done to one pack, as one value that is never changed in place.

import type { Holes } from "boardsift";
import type { PlainLevel } from "boardsift/levels";
import type { ListedLevel } from "#by-level";
import example from "../example.json?raw";

export interface PackFile {
  name: string;
  blob: Blob;
  /** Tells copies of a file apart. Two blobs that have come from storage are never the same object. */
  copy: string;
}

/** The options that say how the files are read, and that fill in for keys which a level lacks. */
export interface Reading {
  map?: string;
  raw?: boolean;
  format?: string;
  empty?: number;
  stone?: number;
  padding?: number;
  kinds?: number;
  outside?: boolean;
  gravity?: string;
  holes?: Holes;
  dealer?: string;
  override?: boolean;
}

/** A control that stands at its default names no rule, so no level has one to overrule. */
export function namedOptions({ outside, gravity, override, ...others }: Reading): Reading {
  const named = {
    ...others,
    outside: outside || undefined,
    gravity: gravity === "none" ? undefined : gravity,
  };
  const hasRule = named.outside || named.gravity || named.holes || named.padding;
  return { ...named, override: (hasRule && override) || undefined };
}

/** The options of the survey, as they were typed. */
export interface Run {
  count: string;
  seed: string;
  budget: string;
}

export interface Source {
  files: PackFile[];
  /** False for the example and for pasted text, which no command could name. */
  isOnDisk: boolean;
  reading: Reading;
}

/** A level that was changed. */
export interface Edit extends ListedLevel {
  /** The level as it was read at the time, which tells the keys that were changed from the rest. */
  base?: PlainLevel | null;
}

export interface Project extends Source {
  run: Run;
  /** The levels that were changed, by their place in the pack. */
  edits: Record<number, Edit>;
}

export const EXAMPLE: Project = {
  files: [{ name: "example.json", blob: new Blob([example]), copy: "example" }],
  isOnDisk: false,
  reading: {},
  // Smaller than the program's defaults, so that an edit is answered within a second.
  run: { count: "200", seed: "1", budget: "100000" },
  edits: {},
};

/** Files with the same names are copies of one pack. */
export function nameOfPack(files: PackFile[]): string {
  return files
    .map((file) => file.name)
    .sort()
    .join("/");
}

export function copiesOf(files: PackFile[]): string {
  return files.map((file) => file.copy).join();
}

export function packFile(name: string, blob: Blob): PackFile {
  return { name, blob, copy: Math.random().toString(36).slice(2) };
}

/** Text that is the same for equal values, whatever the order of their keys. */
export function textOf(value: unknown): string {
  const inOrder = (_: string, it: unknown): unknown =>
    it?.constructor === Object
      ? Object.fromEntries(Object.entries(it).sort(([a], [b]) => (a < b ? -1 : 1)))
      : it;
  return JSON.stringify(value, inOrder) ?? "";
}

/** A copy of each file's bytes, since a `File` can no longer be read once it is saved again. */
export async function copyFiles(files: File[]): Promise<PackFile[]> {
  const names = files.map((file) => file.name);
  const twice = names.find((name, place) => names.indexOf(name) !== place);
  if (twice !== undefined) throw new Error(`Two files are called ${twice}; rename one.`);
  const copy = async (file: File): Promise<PackFile> => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`);
    });
    return packFile(file.name, new Blob([bytes]));
  };
  return Promise.all(files.map(copy));
}
