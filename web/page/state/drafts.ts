// What belongs to one tab and is no edit of the pack, such as typed text or a game in play. It outlives
// its view, and a reload.

import { useState } from "preact/hooks";

/** It stands in where the browser refuses to store a draft, and keeps each value the same object. */
const drafts = new Map<string, unknown>();

export function readDraft<Value>(key: string): Value | undefined {
  if (!drafts.has(key)) {
    try {
      drafts.set(
        key,
        JSON.parse(sessionStorage.getItem(`boardsift ${key}`) ?? "null") ?? undefined,
      );
    } catch {
      drafts.set(key, undefined);
    }
  }
  return drafts.get(key) as Value | undefined;
}

export function writeDraft<Value>(key: string, value: Value | undefined): void {
  drafts.set(key, value);
  try {
    sessionStorage.removeItem(`boardsift ${key}`);
    if (value !== undefined) sessionStorage.setItem(`boardsift ${key}`, JSON.stringify(value));
  } catch {
    // It then lasts until the page is left.
  }
}

/** As `useState`, for a value that JSON can hold. */
export function useDraft<Value>(
  key: string,
  first: Value,
): [Value, (value: Value | undefined) => void] {
  const [, redraw] = useState({});
  const write = (value: Value | undefined): void => {
    writeDraft(key, value);
    redraw({});
  };
  return [readDraft<Value>(key) ?? first, write];
}
