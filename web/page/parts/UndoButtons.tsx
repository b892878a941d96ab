import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { ProjectState } from "../state/history";

const STORAGE = {
  saved: "Saved in this browser",
  saving: "Saving…",
  refused: "This browser will not store your work, so export it before you leave",
};

export function UndoButtons({ undo, redo, storage }: ProjectState): VNode {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [undo, redo]);
  return (
    <>
      <button type="button" aria-disabled={!undo} onClick={undo}>
        Undo
      </button>
      <button type="button" aria-disabled={!redo} onClick={redo}>
        Redo
      </button>
      <small>{STORAGE[storage]}</small>
    </>
  );
}
