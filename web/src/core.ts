// The engine behind `boardsift`.

import type { CoreCalls } from "./calls.js";
import { Engine } from "./engine.js";
import bytes from "./wasm/core.js";

export const core = new Engine<CoreCalls>(bytes);
