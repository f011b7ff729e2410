import type { CliCommand } from "../../_shared/cli_command.ts";
import { formatCount, formatCounted } from "../../_shared/format_figures.ts";
import { printJson, printText } from "../../_shared/print.ts";
import { diffCalls } from "../explain/diff_calls.ts";
import { diffSummary, isOpaqueEdit, OPAQUE_CHANGE, placeLabel, valueLabel } from "../explain/labels.ts";
import { wholeSlice } from "../explain/text_span.ts";
import type { BlockChange, CallDiff, TextRun } from "../explain/types.ts";
import { openTrace, parseCallNumber } from "./open_trace.ts";
import { indent, markAdded, markRemoved, report, section } from "./text_layout.ts";

const SIGNS = { added: "+", removed: "-", edited: "~", moved: "~" };
const SHORT = { characters: 400, lines: 6 };

function shorten(text: string): string {
  const start = wholeSlice(text, 0, SHORT.characters).split("\n", SHORT.lines).join("\n");
  const rest = text.length - start.length;
  return rest > 40 ? `${start} […${formatCount(rest)} more characters]` : text;
}

function runsText(runs: readonly TextRun[], isFull: boolean): string {
  return runs.map(({ kind, text }) => {
    if (kind === "folded" && !isFull) {
      return `[…${formatCount(text.length)} unchanged characters…]${text.endsWith("\n") ? "\n" : ""}`;
    }
    if (kind === "same" || kind === "folded") return text;
    const shown = isFull ? text : shorten(text);
    return runs.length === 1 ? shown : (kind === "added" ? markAdded : markRemoved)(shown);
  }).join("");
}

function formatDiff(diff: CallDiff, isFull: boolean): string {
  const entry = (change: BlockChange["change"], title: string, runs: TextRun[]): string => {
    const body = isOpaqueEdit(change, runs) ? OPAQUE_CHANGE : runsText(runs, isFull);
    return `${SIGNS[change]} ${title}: ${change}\n${indent(body, 4)}`;
  };
  const block = ({ name, change, runs }: BlockChange): string => entry(change, name, runs);
  const calls = diff.from === null ? `Call ${diff.to} has no earlier call` : `Call ${diff.from} → call ${diff.to}`;
  return report([
    `${calls}: ${diffSummary(diff)}`,
    section(
      "Model and parameters",
      diff.parameters.map(({ name, before, after }) => `${name}: ${valueLabel(before)} → ${valueLabel(after)}`),
    ),
    section("System prompt", diff.sections.map(block)),
    section("Tools", diff.tools.map(block)),
    section(
      "Messages",
      diff.messages.map((row) =>
        row.change === "unchanged"
          ? `= ${formatCounted(row.count, "message")} unchanged`
          : entry(row.change, placeLabel({ ...row, name: row.toolName }), row.runs)
      ),
    ),
  ], diff.limits);
}

/** `pi-logbook diff`. */
export const command: CliCommand = {
  usage: "SESSION A [B] [--full] [--json]",
  help: `With two call numbers, shows how B differs from A. With one, shows how A differs from the previous call on its
branch. Inside a text, [-this-] was removed and {+this+} was added.

  --full  Print long texts and unchanged runs whole
  --json  Print the difference as JSON`,
  options: { full: { type: "boolean" }, json: { type: "boolean" } },
  arity: [2, 3],
  run({ positionals: [session, ...numbers], values }) {
    const trace = openTrace(session);
    const [to, from] = numbers.map((number) => parseCallNumber(number, trace)).reverse();
    const diff = diffCalls(trace, { from, to });
    if (values.json) printJson(diff);
    else printText(formatDiff(diff, values.full === true));
  },
};
