import { isRecord } from "../../_shared/is_record.ts";
import type { Encoded } from "./records.ts";

const MAX_LIST_ITEMS = 1_000_000;

/** A run of the new list: `count` items of `items`, from `start`. */
interface Run {
  items: readonly unknown[];
  start: number;
  count: number;
}

function runOf(step: unknown, base: unknown[], decodeItem: (item: Encoded) => unknown): Run {
  const { add, copy } = isRecord(step) ? step : {} as Record<string, unknown>;
  if (Array.isArray(add)) return { items: add.map(decodeItem), start: 0, count: add.length };
  const [start, end] = Array.isArray(copy) ? copy : [];
  if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || end < start) {
    throw new Error("a step of a list neither adds items nor copies a range");
  }
  if (end > base.length) throw new Error("a list copies past the end of its base");
  return { items: base, start, count: end - start };
}

/**
 * The list that the steps of a `$list` make of `base`. With `mayReuse` that can be `base` itself, changed, so that a
 * long chain costs what its steps add and not its length times the list's.
 */
export function applyListSteps(
  steps: unknown[],
  base: unknown[],
  decodeItem: (item: Encoded) => unknown,
  mayReuse: boolean,
): unknown[] {
  const runs = steps.map((step) => runOf(step, base, decodeItem));
  let length = 0;
  let movesItems = false;
  for (const { items, start, count } of runs) {
    movesItems ||= items === base && start !== length;
    length += count;
  }
  if (length > MAX_LIST_ITEMS) throw new Error("a list has more than a million items");
  const list = mayReuse && !movesItems ? base : base.slice(0, length);
  let at = 0;
  for (const { items, start, count } of runs) {
    if (items !== base || start !== at) {
      for (let index = 0; index < count; index++) list[at + index] = items[start + index];
    }
    at += count;
  }
  list.length = length;
  return list;
}
