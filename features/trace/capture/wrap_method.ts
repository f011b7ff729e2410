/** Runs in a method's place, and calls the original. */
export type Around = (original: (...args: unknown[]) => unknown, args: unknown[]) => unknown;

// On a wrapper that could not be taken out: the method under it. The key is the same after /reload.
const RETIRED: unique symbol = Symbol.for("pi-logbook.retired-wrapper");

type Method = ((this: unknown, ...args: unknown[]) => unknown) & { [RETIRED]?: Method };

/** Replaces a method, if there is one, until the returned function is called. */
export function wrapMethod(target: Record<string, unknown>, name: string, around: Around): () => void {
  const found = target[name] as Method | undefined;
  // Whoever wrapped after us may have put our last wrapper back. Building on it would add a layer with each session.
  const original = found?.[RETIRED] ?? found;
  if (typeof original !== "function") return () => {};
  const wasOwn = Object.hasOwn(target, name);
  const state: { around?: Around } = { around };
  const wrapper = delegate(original, state);
  target[name] = wrapper;
  return () => {
    // Where someone wrapped after us, ours has to stay in their chain. From now on it only passes through.
    state.around = undefined;
    wrapper[RETIRED] = original;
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
