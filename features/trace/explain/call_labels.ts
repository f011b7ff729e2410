import { formatCost } from "../../_shared/format_figures.ts";
import type { CallSummary } from "../types.ts";

// The words that the two lists of calls share, in the command line and in the viewer.

/** Sums of the same prices in another order differ by far less. */
const ROUNDING_DOLLARS = 1e-9;

/** How a call is known, as a list shows it. */
export const sourceLabel = ({ inherited, source }: CallSummary): string => inherited ? "inherited" : source;

/** What the session's total holds beyond its calls, if anything. */
export function unlistedCostLabel(sessionCost: number, calls: readonly CallSummary[]): string | undefined {
  const unlisted = calls.reduce((rest, { usage }) => rest - (usage?.cost.total ?? 0), sessionCost);
  if (unlisted < ROUNDING_DOLLARS) return undefined;
  return `The session's total includes ${
    formatCost(unlisted)
  } for calls that were not traced and have no row, such as recaps.`;
}
