import type { CliCommand } from "../../_shared/cli_command.ts";
import { printJson, printNote, printText } from "../../_shared/print.ts";
import { terminalLine } from "../../_shared/terminal_text.ts";
import { findSession } from "../../sessions/find_session.ts";
import { readSession } from "../../sessions/read_session.ts";
import { readRecap } from "../read_recap.ts";

/** `pi-logbook recap`. */
export const command: CliCommand = {
  usage: "SESSION [--json]",
  help: `Prints the recap stored on the session's current branch. Without one, it builds a line from the recent requests
and the files touched, and marks it "(local)". It calls no model and writes nothing.

  --json  Print sessionId, text, source ("stored" or "local"), stale, lastSummarizedLeafId and updatedAt`,
  options: { json: { type: "boolean" } },
  arity: [1, 1],
  run({ positionals: [reference], values }) {
    const path = findSession(reference);
    const session = readSession(path);
    for (const { line, reason } of session.skipped.slice(0, 5)) printNote(`Skipped line ${line}: it ${reason}`);
    const recap = readRecap(session);
    if (values.json) {
      const absent = { text: null, source: null, stale: false };
      printJson({ sessionId: session.header.id, ...absent, ...recap });
    } else if (recap) printText(`${terminalLine(recap.text)}${recap.source === "local" ? " (local)" : ""}`);
    else printNote(`"${path}" has nothing to recap yet`);
  },
};
