/** Runs in a method's place, and calls the original. */
export type Around = (original: (...args: unknown[]) => unknown, args: unknown[]) => unknown;

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Replaces a method, if there is one, until the returned function is called. */
export function wrapMethod(target: Record<string, unknown>, name: string, around: Around): () => void {
  const original = target[name] as Method | undefined;
  if (typeof original !== "function") return () => {};
  const wasOwn = Object.hasOwn(target, name);
  const state: { around?: Around } = { around };
  const wrapper = delegate(original, state);
  target[name] = wrapper;
  return () => {
    // Where someone wrapped after us, ours has to stay in their chain. From now on it only passes through.
    state.around = undefined;
    if (target[name] !== wrapper) return;
    if (wasOwn) target[name] = original;
    else delete target[name];
  };
}

// A function of its own, so that a wrapper that had to stay does not keep `around` and its session alive.
function delegate(original: Method, state: { around?: Around }): Method {
  return function (...args) {
    return state.around ? state.around((...given) => original.apply(this, given), args) : original.apply(this, args);
  };
}
