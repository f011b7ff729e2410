// Smaller values are quicker to measure again than to remember.
const REMEMBERED_FROM = 200;

/** About how long a value's JSON is, and how deep it nests. */
export interface Extent {
  length: number;
  depth: number;
}

/** Measures values that share parts and never change, in time that grows with the distinct parts alone. */
export function createExtentMeter(): (value: unknown) => Extent {
  const known = new WeakMap<object, Extent>();

  function add(extent: Extent, child: unknown): void {
    if (typeof child !== "object" || child === null) {
      extent.length += typeof child === "string" ? child.length + 3 : 4;
      return;
    }
    const { length, depth } = known.get(child) ?? measure(child);
    extent.length += length;
    extent.depth = Math.max(extent.depth, depth + 1);
  }

  function measure(value: object): Extent {
    const extent = { length: 2, depth: 1 };
    if (Array.isArray(value)) { for (const item of value) add(extent, item); }
    else {
      for (const key in value) {
        extent.length += key.length;
        add(extent, (value as Record<string, unknown>)[key]);
      }
    }
    if (extent.length >= REMEMBERED_FROM) known.set(value, extent);
    return extent;
  }

  return (value) => {
    const extent = { length: 0, depth: 0 };
    add(extent, value);
    return extent;
  };
}
