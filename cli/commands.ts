import type { CliCommand } from "../features/_shared/cli_command.ts";

/** A subcommand's line in `--help`, and its code, which loads only when it runs. */
export interface CommandEntry {
  summary: string;
  load(): Promise<{ command: CliCommand }>;
}

/** Every subcommand, in the order of `--help`. */
export const COMMANDS: ReadonlyMap<string, CommandEntry> = new Map<string, CommandEntry>([
  ["view", { summary: "Serve the viewer for all sessions", load: () => import("../features/trace/cli/view.ts") }],
  ["calls", { summary: "List a session's model calls", load: () => import("../features/trace/cli/calls.ts") }],
  ["show", {
    summary: "Print one call's payload, context or output",
    load: () => import("../features/trace/cli/show.ts"),
  }],
  ["diff", { summary: "Show what changed between two calls", load: () => import("../features/trace/cli/diff.ts") }],
  ["cache", {
    summary: "Explain prompt-cache misses and their cost",
    load: () => import("../features/trace/cli/cache.ts"),
  }],
  ["find", {
    summary: "Show which calls held a phrase, and why it left",
    load: () => import("../features/trace/cli/find.ts"),
  }],
  ["stats", {
    summary: "Show what fills the context, and where time and money went",
    load: () => import("../features/trace/cli/stats.ts"),
  }],
  ["search", { summary: "Search the text of all sessions", load: () => import("../features/trace/cli/search.ts") }],
  ["export", {
    summary: "Write a session as one offline page, with secrets masked",
    load: () => import("../features/trace/cli/export.ts"),
  }],
  ["prune", { summary: "Remove old traces", load: () => import("../features/trace/cli/prune.ts") }],
  ["recap", { summary: "Print a session's one-line recap", load: () => import("../features/recap/cli/recap.ts") }],
  ["sync-all", {
    summary: "Fill empty Pi names and Claudian titles from each other",
    load: () => import("../features/titles/cli/sync_all.ts"),
  }],
]);
