import { labelEngineOptions } from "../labels";
import { messageOf } from "./errors";
import { jobs } from "./jobs";

labelEngineOptions();

self.onmessage = async ({ data: [name, args] }: MessageEvent<[keyof typeof jobs, never[]]>) => {
  try {
    const job: (...args: never[]) => unknown = jobs[name];
    self.postMessage({ value: await job(...args) });
  } catch (cause) {
    self.postMessage({ error: messageOf(cause) });
  }
};
