import type { CallCache, MissCause, RecurringChange } from "./cache_types.ts";
import { isReadPast } from "./explain_miss.ts";
import { addCost } from "./miss_cost.ts";

const FEWEST_CHANGES = 3;
const FEWEST_MISSES = 2;

/** The blocks that keep changing, from calls that changed the prompt, the tools or the history, each with its cause. */
export function groupRecurring(changes: readonly [CallCache, MissCause][]): RecurringChange[] {
  const groups = new Map<string, RecurringChange>();
  const harmless = new Set<RecurringChange>();
  for (const [{ number, departure, miss, reported, prefix }, cause] of changes) {
    const latest = departure!;
    const { role, name, position } = latest;
    // An extension that trims old messages hits a later one each time, so the position is no part of the key.
    const key = `${cause} ${role} ${name}`;
    const group = groups.get(key) ?? { role, name, position, calls: [], latest, missedIn: [], extraCost: null };
    groups.set(key, group);
    group.calls.push(number);
    group.latest = latest;
    if (group.position !== position) group.position = undefined;
    if (reported && isReadPast(reported.cacheRead, prefix!.tokens)) harmless.add(group);
    if (miss?.cause !== cause) continue;
    group.missedIn.push(number);
    group.extraCost = addCost(group.extraCost, miss);
  }
  return [...groups.values()]
    // A note that an extension keeps at the end of the history moves on every call, and harms nothing.
    .filter((group) =>
      group.missedIn.length >= FEWEST_MISSES ||
      (!group.latest.position && group.calls.length >= FEWEST_CHANGES && !harmless.has(group))
    )
    .sort((a, b) => (b.extraCost ?? 0) - (a.extraCost ?? 0) || b.calls.length - a.calls.length);
}
