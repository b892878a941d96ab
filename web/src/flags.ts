// A caller's options and levels, as the text that the program would be given.

import type { NoteOptions, Whole } from "./options.js";

export type Flags = [name: string, text: string][];

/** Spreading a number or a string would quietly give no options, or strange ones. */
export function requireObject<Options extends object>(options: Options): Options {
  if (typeof options === "object" && options !== null && !Array.isArray(options)) return options;
  throw new Error("expected the options as an object, such as { seed: 1 }");
}

export function toFlags<Options extends object>(
  options: Options & NoteOptions,
): { flags: Flags } & NoteOptions {
  const { onNote, ...rest } = requireObject(options);
  const { empty = 0, stone = 0 } = rest as Record<string, unknown>;
  if (typeof empty !== "number" || typeof stone !== "number") {
    throw new Error(
      "the options `empty` and `stone` take a number; for another id, pass a level: { grid, empty }",
    );
  }
  const named = Object.entries(rest).filter(([, value]) => value !== undefined && value !== null);
  const flag = (name: string): string => name.replace(/[A-Z]/g, "-$&").toLowerCase();
  return { flags: named.map(([name, value]) => [flag(name), toText(name, value)]), onNote };
}

/** The options, with a fresh seed if they name none. */
export function seeded<Options extends { seed?: Whole }>(
  options: Options,
): Options & { seed: Whole } {
  const seed = requireObject(options).seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  return { ...options, seed };
}

/** A list with the seed that made it, which is not enumerable. */
export type Seeded<Item> = Item[] & { readonly seed: Whole };

export function withSeed<Item>(items: Item[], seed: Whole): Seeded<Item> {
  return Object.defineProperty(items, "seed", { value: seed }) as Seeded<Item>;
}

function toText(name: string, value: unknown): string {
  if (Array.isArray(value)) return value.map((end) => toText(name, end)).join("-");
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
    throw new Error(
      `\`${name}\` is too large for a number to hold exactly; pass a BigInt or a string`,
    );
  }
  if (typeof value === "object" || typeof value === "function" || typeof value === "symbol") {
    throw new Error(
      `\`${name}\` is of type ${typeof value}; expected a number, a string or a boolean`,
    );
  }
  return String(value);
}

/** A level as JSON can hold it. It refuses what would turn into `null`, which is an empty cell. */
export function toPlainJson(levels: unknown): unknown {
  function convert(this: unknown, key: string, value: unknown): unknown {
    if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
    if (typeof value === "bigint") return String(value);
    const isLost = value === undefined || typeof value === "function" || typeof value === "symbol";
    if (Array.isArray(this) && (isLost || (typeof value === "number" && !Number.isFinite(value)))) {
      throw new Error(`found ${String(value)} in an array; write null for an empty cell`);
    }
    // A key of Infinity becomes an absent one, which for a limit such as `max_shuffles` means none.
    if (Number.isNaN(value)) throw new Error(`the key ${key} is NaN`);
    return value;
  }
  return JSON.parse(JSON.stringify(levels, convert));
}
