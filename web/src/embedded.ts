// The host for a module that is embedded in a script. `scripts/build-wasm.js` writes that.

import type { Exports, Host } from "./engine.js";

/** WebAssembly never gives memory back, so an instance that a hard search grew past this is dropped. */
const MOST_BYTES_KEPT = 64 << 20;
/** The next character stands for a byte of 128 or more, or for itself. */
const [HIGH, PLAIN] = [0x1c, 0x1d];

/** The module is compiled when it is first called. */
export function embedded(text: string): Host {
  let module: WebAssembly.Module | undefined;
  let idle: Exports | undefined;
  return {
    take() {
      module ??= compile(text);
      const instance = idle ?? (new WebAssembly.Instance(module).exports as unknown as Exports);
      idle = undefined;
      return instance;
    },
    giveBack(instance) {
      if (instance.memory.buffer.byteLength <= MOST_BYTES_KEPT) idle = instance;
    },
    encode: (text) => new TextEncoder().encode(text),
    decode: (bytes) => new TextDecoder().decode(bytes),
  };
}

function compile(text: string): WebAssembly.Module {
  if (typeof WebAssembly === "undefined") {
    throw new Error("there is no WebAssembly here; if the host loads it, use boardsift/bare");
  }
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isMark = code === HIGH || code === PLAIN;
    bytes[length++] = isMark ? text.charCodeAt(++at) + (code === HIGH ? 128 : 0) : code;
  }
  try {
    return new WebAssembly.Module(bytes.subarray(0, length));
  } catch (cause) {
    throw new Error(
      "cannot compile boardsift: this host forbids WebAssembly or lacks its SIMD, or the script has lost its control characters, as one pasted into a page does",
      { cause },
    );
  }
}
