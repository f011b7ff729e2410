import process from "node:process";
import type { CliCommand } from "../../_shared/cli_command.ts";
import { formatCounted } from "../../_shared/format_figures.ts";
import { printJson, printNote, printText } from "../../_shared/print.ts";
import { terminalLine } from "../../_shared/terminal_text.ts";
import { excerpt } from "../../_shared/excerpt.ts";
import { DEFAULT_HITS_PER_SESSION, searchSessions } from "../../sessions/search/search_sessions.ts";
import type { SearchResult } from "../../sessions/search/types.ts";
import { formatDate } from "./format_date.ts";

function formatResult({ id, name, firstPrompt, project, lastActivity, hits, hasMore }: SearchResult): string {
  const facts = [id, lastActivity === undefined ? "" : formatDate(lastActivity), project ?? ""];
  const kindWidth = hits.reduce((widest, { kind }) => Math.max(widest, kind.length), 0);
  return [
    terminalLine(excerpt(name ?? firstPrompt ?? "(no name)", 100)),
    facts.map(terminalLine).filter(Boolean).join("  "),
    ...hits.map(({ entryId, kind, before, match, after }) =>
      `  ${terminalLine(entryId)}  ${kind.padEnd(kindWidth)}  ${terminalLine(before + match + after)}`
    ),
    ...(hasMore ? ["  and more (--all shows them)"] : []),
    "",
  ].join("\n");
}

export const command: CliCommand = {
  usage: "TEXT [--all] [--json]",
  help: `Looks in names, recaps, labels, messages, thinking, tool calls and results, and summaries, on all branches.
TEXT is one phrase. Case is ignored, and a space also matches a line break. Put -- before a TEXT that starts with -.
Sessions come as they are found: this project's first, then the last active first. Each hit starts with its entry's id.

  --all   every hit in a session, not only the first ${DEFAULT_HITS_PER_SESSION}
  --json  a list of {id, file, name, project, lastActivity, hits: [{entryId, kind, before, match, after}], hasMore}`,
  options: { all: { type: "boolean" }, json: { type: "boolean" } },
  arity: [1, Infinity],
  async run({ positionals, values }) {
    const phrase = positionals.join(" ");
    const results: SearchResult[] = [];
    let count = 0;
    for await (const result of searchSessions(phrase, { hitsPerSession: values.all ? Infinity : undefined })) {
      count++;
      if (values.json) results.push(result);
      else printText(formatResult(result));
    }
    if (values.json) printJson(results);
    else if (count === 0) printNote(`No session holds "${phrase}".`);
    else if (process.stdout.isTTY) printText(formatCounted(count, "session"));
  },
};
