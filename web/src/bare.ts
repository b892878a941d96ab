// `boardsift/bare`: all of `boardsift`, for a host that loads WebAssembly in its own way. It uses
// nothing but the language itself.

import { core } from "./core.js";
import type { Exports } from "./engine.js";

export * from "./api.js";

/** An instance of `boardsift.wasm`, or what `instantiate` resolves to. */
export type Loaded = { exports: object } | { instance: { exports: object } };

/**
 * Makes every later call run on this instance, which needs no imports.
 *
 * @example init(await WXWebAssembly.instantiate("boardsift.wasm", {}))
 */
export function init(loaded: Loaded): void {
  const given = loaded as { exports?: Exports; instance?: { exports?: Exports } } | undefined;
  let idle = given?.exports ?? given?.instance?.exports;
  if (typeof idle?.answer_start !== "function") {
    throw new Error("expected an instance of boardsift.wasm; if it is a promise, await it");
  }
  core.host = {
    take() {
      const instance = idle;
      if (!instance) throw new Error("an earlier call crashed; call init with a new instance");
      idle = undefined;
      return instance;
    },
    giveBack(instance) {
      idle = instance;
    },
    encode,
    decode,
  };
}

// The functions for addresses are the language's only UTF-8.

function encode(text: string): Uint8Array {
  const byte = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  const bytes = encodeURIComponent(text).replace(/%(..)/g, byte);
  return new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
}

function decode(bytes: Uint8Array): string {
  const escaped = (byte: number): string => `%${byte < 16 ? "0" : ""}${byte.toString(16)}`;
  return decodeURIComponent(Array.from(bytes, escaped).join(""));
}
