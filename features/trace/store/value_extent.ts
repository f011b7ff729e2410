// Smaller values are quicker to measure again than to remember.
const REMEMBERED_FROM = 200;
const LONG_LIST = 64;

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

  // Each request's history starts like the last one's, so the extent up to each item of that is kept.
  let last = { list: [] as unknown[], upTo: [{ length: 2, depth: 1 }] };

  function measureLong(list: unknown[]): Extent {
    const { list: before, upTo } = last;
    last = { list: [], upTo: [upTo[0]] };
    let index = 0;
    while (index < upTo.length - 1 && index < list.length && list[index] === before[index]) index++;
    for (upTo.length = index + 1; index < list.length; index++) add(upTo[index + 1] = { ...upTo[index] }, list[index]);
    last = { list, upTo };
    return upTo[index];
  }

  function measure(value: object): Extent {
    let extent = { length: 2, depth: 1 };
    if (Array.isArray(value) && value.length >= LONG_LIST) extent = measureLong(value);
    else if (Array.isArray(value)) { for (const item of value) add(extent, item); }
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
