// `boardsift`: solving, generating, explaining and playing both games.

import { core } from "./core.js";
import { embedded } from "./embedded.js";
import text from "./wasm/core.js";

export * from "./api.js";

core.host ??= embedded(text);
