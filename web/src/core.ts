// The engine behind `boardsift` and `boardsift/bare`, each of which gives it a host.

import type { CoreCalls } from "./calls.js";
import { Engine } from "./engine.js";

export const core = new Engine<CoreCalls>();
