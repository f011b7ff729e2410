import process from "node:process";
import { formatCount, formatCounted } from "../../_shared/format_figures.ts";
import { terminalText } from "../../_shared/terminal_text.ts";
import { quoted, RELOAD_ADVICE } from "../title_text.ts";
import { isChange } from "./is_change.ts";
import type { TitleSyncItem, TitleSyncPlan, TitleSyncStatus } from "./types.ts";

const PREVIEW_ROWS = 5;

const LABELS: Record<TitleSyncStatus, string> = {
  "to-pi": "Claudian → Pi",
  "to-claudian": "Pi → Claudian",
  "in-sync": "already in sync",
  kept: "kept different",
  conflict: "in conflict",
  waiting: "waiting for a title or a session",
  missing: "with no session file here",
  skipped: "skipped",
  failed: "failed",
};

/** How many items have each status. */
export function countByStatus({ items }: TitleSyncPlan): Record<TitleSyncStatus, number> {
  const counts = Object.fromEntries(Object.keys(LABELS).map((status) => [status, 0]));
  for (const { status } of items) counts[status]++;
  return counts as Record<TitleSyncStatus, number>;
}

function summary(lead: string, plan: TitleSyncPlan): string {
  const counts = Object.entries(countByStatus(plan)).filter(([, count]) => count > 0)
    .map(([status, count]) => `${formatCount(count)} ${LABELS[status as TitleSyncStatus]}`);
  if (counts.length === 0) return `No Claudian conversation in "${plan.vault}" runs on Pi.`;
  return `${lead} ${formatCounted(plan.items.length, "conversation")}: ${counts.join(", ")}.`;
}

function rows(items: TitleSyncItem[], limit: number, row: (item: TitleSyncItem) => string): string[] {
  const more = items.length > limit ? [`  … and ${formatCount(items.length - limit)} more`] : [];
  return [...items.slice(0, limit).map((item) => `  ${row(item)}`), ...more];
}

function shellWord(path: string): string {
  return process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}

function changeRow({ status, name, title }: TitleSyncItem): string {
  if (status === "to-claudian") return `${LABELS[status]}  ${quoted(name)}`;
  return `${LABELS[status]}  ${quoted(title)}${name && ` (was ${quoted(name)})`}`;
}

function conflictRow({ name, title, session }: TitleSyncItem): string {
  return `Pi ${quoted(name)}, Claudian ${quoted(title)}\n    pi --session ${shellWord(session!.file)}`;
}

/** The short form of a plan: counts, and the first changes. */
export function describePlan(plan: TitleSyncPlan): string {
  const changes = plan.items.filter(isChange);
  const lead = changes.length > 0 ? "Plan for" : "Nothing to write for";
  return terminalText([summary(lead, plan), ...rows(changes, PREVIEW_ROWS, changeRow)].join("\n"));
}

/** What an applied plan did. */
export function describeResult(result: TitleSyncPlan): string {
  const advice = result.items.some(({ status }) => status === "to-claudian") ? `\n${RELOAD_ADVICE}` : "";
  return terminalText(summary("Done with", result) + advice);
}

/** The conflicts with how to resolve each, and the problems, at most `limit` of each. Empty when there are none. */
export function describeLeftovers({ items }: TitleSyncPlan, limit: number = Infinity): string {
  const conflicts = items.filter(({ status }) => status === "conflict");
  const problems = items.filter(({ reason }) => reason !== undefined);
  const lines = [];
  if (conflicts.length > 0) {
    lines.push("To resolve a conflict, open its session and run /sync-title:", ...rows(conflicts, limit, conflictRow));
  }
  if (problems.length > 0) lines.push("Not synced:", ...rows(problems, limit, ({ reason }) => reason!));
  return terminalText(lines.join("\n"));
}
