import { useState } from "preact/hooks";

// Rows of a virtual list come and go, so what the reader opened is kept outside them.
const remembered = new Map<string, unknown>();

/** Like `useState`, but the value outlives the component, under `key`. */
export function useRemembered<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [, redraw] = useState({});
  const set = (value: Value): void => {
    remembered.set(key, value);
    redraw({});
  };
  return [remembered.has(key) ? remembered.get(key) as Value : initial, set];
}

/** Forgets every value, on leaving a session. */
export function forgetAll(): void {
  remembered.clear();
}
