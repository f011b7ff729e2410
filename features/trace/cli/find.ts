import type { CliCommand } from "../../_shared/cli_command.ts";
import { printJson, printText } from "../../_shared/print.ts";
import { findPhrase } from "../explain/find_phrase.ts";
import { callsLabel, eventLabel, phraseSummary, placeLabel } from "../explain/labels.ts";
import type { PhraseEvent, PhraseReport } from "../explain/types.ts";
import { openTrace } from "./open_trace.ts";
import { oneLine, report, section } from "./text_layout.ts";

function formatEvent(event: PhraseEvent): string {
  const { before, match, after } = event.sighting;
  return section(`Call ${event.call}: ${eventLabel(event)}`, [
    event.explanation,
    `${event.type === "left" ? "It was in" : "In"} ${placeLabel(event.sighting)}:`,
    `  ${oneLine(`${before}«${match}»${after}`)}`,
  ]);
}

function formatPhrase(found: PhraseReport): string {
  const sideCalls = new Set(found.sideCalls);
  const line = (label: string, numbers: number[]): string | false =>
    numbers.length > 0 && `${label.padEnd(19)}${callsLabel(numbers)}`;
  const summary = `"${oneLine(found.text)}": ${phraseSummary(found)}`;
  const lines = [
    line("Sent in", found.presentIn),
    line("Only in a summary", found.summaryOnlyIn),
    line("Side calls", found.presentIn.filter((number) => sideCalls.has(number))),
    line("Not known for", found.unknownIn),
  ];
  return report([section(summary, lines) || summary, ...found.events.map(formatEvent)], found.limits);
}

/** `pi-logbook find`. */
export const command: CliCommand = {
  usage: "SESSION TEXT [--json]",
  help: `Searches what each call sent, ignoring letter case and the kind of white space. Put -- before a TEXT that
starts with a dash.

  --json  Print the result as JSON; presentIn holds the call numbers`,
  options: { json: { type: "boolean" } },
  arity: [2, Infinity],
  run({ positionals: [session, ...words], values }) {
    const found = findPhrase(openTrace(session), words.join(" "));
    if (values.json) printJson(found);
    else printText(formatPhrase(found));
  },
};
