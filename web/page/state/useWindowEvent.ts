import { useLayoutEffect } from "preact/hooks";

/**
 * Calls `listener` at each such event of the window.
 * `useEffect` would wait for the next frame, and till then call a listener that holds old state.
 */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, [type, listener]);
}
