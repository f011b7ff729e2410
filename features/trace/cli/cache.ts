import type { CliCommand } from "../../_shared/cli_command.ts";
import { formatCount, formatCounted } from "../../_shared/format_figures.ts";
import { printJson, printText } from "../../_shared/print.ts";
import {
  cacheSummary,
  CAUSE_LABELS,
  costLabel,
  prefixLabel,
  recurringLabel,
  reportedLabel,
} from "../explain/cache_labels.ts";
import { explainCache } from "../explain/explain_cache.ts";
import { callsLabel, OPAQUE_CHANGE, placeLabel } from "../explain/labels.ts";
import type { CacheReport, CallCache, Departure, RecurringChange } from "../explain/types.ts";
import { openTrace } from "./open_trace.ts";
import { markAdded, markRemoved, oneLine, report, section } from "./text_layout.ts";

function quote({ same, before, after, sameAfter }: Departure): string {
  if (!before && !after) return OPAQUE_CHANGE;
  return oneLine(same + markRemoved(before) + markAdded(after) + sameAfter);
}

const formatRecurring = (block: RecurringChange): string =>
  section(`Keeps changing: ${placeLabel(block)}`, [recurringLabel(block), quote(block.latest)]);

function formatMiss(call: CallCache): string {
  const { cause, explanation, tokens, extraCost } = call.miss!;
  return section(`Call ${call.number}: ${CAUSE_LABELS[cause]}`, [
    `Reported  ${reportedLabel(call)}`,
    `Request   ${prefixLabel(call)}`,
    call.departure && `          ${quote(call.departure)}`,
    `Likely    ${explanation}`,
    `Cost      ${formatCount(tokens)} tokens paid for again, ${costLabel(extraCost)}`,
  ]);
}

function formatCache({ totals, recurring, calls, limits }: CacheReport, showsAll: boolean): string {
  const repeats = new Set(showsAll ? [] : recurring.flatMap((block) => block.missedIn.slice(1)));
  const unreported = calls.filter((call) => call.verdict === "unreported" && call.reported).map((call) => call.number);
  return report([
    cacheSummary(totals),
    ...recurring.map(formatRecurring),
    ...calls.filter((call) => call.miss && !repeats.has(call.number)).map(formatMiss),
    repeats.size > 0 &&
    `Not shown: ${formatCounted(repeats.size, "more miss", "more misses")} of the same cause. --all lists them.`,
    unreported.length > 0 && `The provider reported no cache figures for ${callsLabel(unreported)}.`,
  ], limits);
}

/** `pi-logbook cache`. */
export const command: CliCommand = {
  usage: "SESSION [--all] [--json]",
  help: `For each miss: what the provider reported, where the request departs from the best earlier one, the likely
cause and the estimated cost. In a quoted text, [-this-] was removed and {+this+} was added.

  --all   List every miss of a block that keeps changing, not only the first
  --json  Print the verdict on every call, as JSON`,
  options: { all: { type: "boolean" }, json: { type: "boolean" } },
  arity: [1, 1],
  run({ positionals: [session], values }) {
    const cache = explainCache(openTrace(session));
    if (values.json) printJson(cache);
    else printText(formatCache(cache, values.all === true));
  },
};
