// Runs one WebAssembly module. `wasm/src/exchange.rs` has the other side.

/** WebAssembly never gives memory back, so an instance that a hard search grew past this is dropped. */
const MOST_BYTES_KEPT = 64 << 20;
/** The notes that are remembered, so as not to warn of them again. */
const MOST_NOTES = 1000;

interface Exports {
  memory: WebAssembly.Memory;
  input(length: number): number;
  call(): void;
  answer_start(): number;
  answer_length(): number;
}

/** A value and the notes on it, or else an error and the option that it is about. */
type Answer = [value: unknown, notes: string[]] | { message: string; option?: string | null };

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const warned = new Set<string>();
let optionLabels: Record<string, string> = {};

/** Makes all later messages call these options as a form does, such as `{ kinds: "Kinds" }`. */
export function labelOptions(labels: Record<string, string>): void {
  optionLabels = { ...labels };
}

/** `Calls` has the arguments and the answer of each call. */
export class Engine<Calls extends Record<keyof Calls, [unknown, unknown]>> {
  readonly #bytes: string;
  #module?: WebAssembly.Module;
  #instance?: Exports;

  /** `bytes` has a character for each byte of the module, which is compiled when it is first called. */
  constructor(bytes: string) {
    this.#bytes = bytes;
  }

  call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name][0],
    onNote: (note: string) => void = warnOnce,
    texts: (string | Uint8Array)[] = [],
  ): Calls[Name][1] {
    const call = JSON.stringify([{ [name]: args }, optionLabels]);
    const answer: Answer = JSON.parse(this.#exchange([call, ...texts]));
    if (!Array.isArray(answer)) {
      throw Object.assign(new Error(answer.message), { option: answer.option ?? undefined });
    }
    for (const note of answer[1]) onNote(note);
    return answer[0];
  }

  #exchange(inputs: (string | Uint8Array)[]): string {
    const instance = this.#instance ?? this.#start();
    // A trap can leave an instance in any state, so it is kept only once the call has ended well.
    this.#instance = undefined;
    try {
      for (const input of inputs) {
        const bytes = typeof input === "string" ? encoder.encode(input) : input;
        const start = instance.input(bytes.length) >>> 0;
        new Uint8Array(instance.memory.buffer, start, bytes.length).set(bytes);
      }
      instance.call();
    } catch (cause) {
      const message = readAnswer(instance) || "the job needs more memory or stack than there is";
      throw new Error(message, { cause });
    }
    if (instance.memory.buffer.byteLength <= MOST_BYTES_KEPT) this.#instance = instance;
    return readAnswer(instance);
  }

  #start(): Exports {
    if (!this.#module) {
      const bytes = new Uint8Array(this.#bytes.length);
      for (let at = 0; at < bytes.length; at++) bytes[at] = this.#bytes.charCodeAt(at);
      this.#module = new WebAssembly.Module(bytes);
    }
    return new WebAssembly.Instance(this.#module).exports as unknown as Exports;
  }
}

function readAnswer({ memory, answer_start, answer_length }: Exports): string {
  return decoder.decode(new Uint8Array(memory.buffer, answer_start() >>> 0, answer_length() >>> 0));
}

function warnOnce(note: string): void {
  if (warned.has(note) || warned.size >= MOST_NOTES) return;
  warned.add(note);
  console.warn(`boardsift: ${note}`);
}
