import { useLayoutEffect, useRef } from "preact/hooks";

/** Runs an action when its key is pressed outside a text field or a dialog. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>, enabled = true): void {
  const current = useRef(actions);
  current.current = enabled ? actions : {};
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const target = event.target as Element;
      // AltGr, which some layouts need for brackets, reports both Ctrl and Alt.
      if (event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey) return;
      if (target.closest("input, select, textarea, dialog")) return;
      if (event.key === "Enter" && target.closest("button, summary, a:not([tabindex='-1'])")) return;
      const action = current.current[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
