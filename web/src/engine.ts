// Runs one WebAssembly module. `wasm/src/exchange.rs` has the other side.

/** The notes that are remembered, so as not to warn of them again. */
const MOST_NOTES = 1000;

export interface Exports {
  memory: { buffer: ArrayBufferLike };
  input(length: number): number;
  call(): void;
  answer_start(): number;
  answer_length(): number;
}

/** All that an engine needs of the place where it runs. */
export interface Host {
  /** An instance for one call. */
  take(): Exports;
  /** Takes it back if the call ended well. A trap can leave an instance in any state. */
  giveBack(instance: Exports): void;
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
}

/** A value and the notes on it, or else an error and the option that it is about. */
type Answer = [value: unknown, notes: string[]] | { message: string; option?: string | null };

const warned = new Set<string>();
let optionLabels: Record<string, string> = {};

/** Makes all later messages call these options as a form does, such as `{ kinds: "Kinds" }`. */
export function labelOptions(labels: Record<string, string>): void {
  optionLabels = { ...labels };
}

/** `Calls` has the arguments and the answer of each call. */
export class Engine<Calls extends Record<keyof Calls, [unknown, unknown]>> {
  host?: Host;

  constructor(host?: Host) {
    this.host = host;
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
    const { host } = this;
    if (!host) throw new Error("call init first, with an instance of boardsift.wasm");
    const instance = host.take();
    try {
      for (const input of inputs) {
        const bytes = typeof input === "string" ? host.encode(input) : input;
        const start = instance.input(bytes.length) >>> 0;
        new Uint8Array(instance.memory.buffer, start, bytes.length).set(bytes);
      }
      instance.call();
    } catch (cause) {
      const panic = host.decode(answerOf(instance));
      throw new Error(panic || "the job needs more memory or stack than there is", { cause });
    }
    host.giveBack(instance);
    return host.decode(answerOf(instance));
  }
}

function answerOf({ memory, answer_start, answer_length }: Exports): Uint8Array {
  return new Uint8Array(memory.buffer, answer_start() >>> 0, answer_length() >>> 0);
}

function warnOnce(note: string): void {
  if (warned.has(note) || warned.size >= MOST_NOTES) return;
  warned.add(note);
  console.warn(`boardsift: ${note}`);
}
