import type { VNode } from "preact";
import type { ProjectState } from "../state/useProject";
import { useWindowEvent } from "../state/useWindowEvent";

export function UndoButtons({ undo, redo }: ProjectState): VNode {
  useWindowEvent("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? redo : undo)?.();
  });
  return (
    <>
      <button type="button" aria-disabled={!undo} onClick={undo}>
        Undo
      </button>
      <button type="button" aria-disabled={!redo} onClick={redo}>
        Redo
      </button>
    </>
  );
}
