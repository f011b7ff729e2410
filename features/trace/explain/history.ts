import type { Part } from "./part.ts";

/**
 * A list of messages, as a node in the tree of all the lists that a trace sent. Lists that start alike share their
 * nodes, so a call costs only what it adds, and comparing two costs only their difference.
 */
export interface History {
  /** The list without its last message. The empty list has none. */
  readonly before?: History;
  readonly last?: Part;
  readonly length: number;
  /** Estimated. */
  readonly tokens: number;
  /** Most lists are continued in only one way, which then needs no map. */
  next?: History;
  otherNext?: Map<Part, History>;
}

/** How one list becomes another: what they share at the start, and what follows in each. */
export interface HistoryStep {
  shared: History;
  dropped: Part[];
  added: Part[];
}

/** The list with one more message. */
export function extendHistory(history: History, part: Part): History {
  const known = history.next?.last === part ? history.next : history.otherNext?.get(part);
  if (known) return known;
  const tokens = history.tokens + part.tokens;
  const longer = {
    before: history,
    last: part,
    length: history.length + 1,
    tokens,
    next: undefined,
    otherNext: undefined,
  };
  if (history.next) (history.otherNext ??= new Map()).set(part, longer);
  else history.next = longer;
  return longer;
}

/** The longest start that two lists of one tree have in common. The search gives up at the length `floor`. */
export function sharedHistory(a: History, b: History, floor: number = -1): History {
  while (a !== b && a.length > floor) {
    if (a.length > b.length) a = a.before!;
    else b = b.before!;
  }
  return a;
}

/** A list's messages after the first `length`. */
export function partsAfter(history: History, length: number): Part[] {
  const parts: Part[] = [];
  for (let node = history; node.length > length; node = node.before!) parts.push(node.last!);
  return parts.reverse();
}

/** The step between two lists of one tree. Without `from`, everything is added. */
export function historyStep(from: History | undefined, to: History): HistoryStep {
  let shared = from ? sharedHistory(from, to) : to;
  while (!from && shared.before) shared = shared.before;
  return { shared, dropped: partsAfter(from ?? shared, shared.length), added: partsAfter(to, shared.length) };
}
