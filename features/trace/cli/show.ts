import type { CliCommand } from "../../_shared/cli_command.ts";
import { printJson, printNote } from "../../_shared/print.ts";
import type { CallSummary } from "../types.ts";
import { openTrace, parseCallNumber } from "./open_trace.ts";

const PARTS = ["payload", "context", "output"] as const;

function whyMissing(call: CallSummary, part: typeof PARTS[number]): string {
  if (call.source === "reconstructed") {
    return "the call was not traced, and a session file holds no payloads. Try --context";
  }
  if (call.status === "running") return "the call is still running";
  if (call.status === "interrupted") return "the call was interrupted before that was recorded";
  return call.source === "imported"
    ? "pi-trace-viewer did not record it"
    : part === "payload"
    ? "the call ended without one, or its provider does not show it to Pi"
    : "the trace does not hold it";
}

/** `pi-logbook show`. */
export const command: CliCommand = {
  usage: "SESSION NUMBER --payload|--context|--output",
  help: `NUMBER is the call's number in "pi-logbook calls". The result is JSON.

  --payload  What was sent to the provider
  --context  What Pi handed to the provider's client: system prompt, tools and messages, with their source
  --output   The answer
  --json     Changes nothing`,
  options: {
    payload: { type: "boolean" },
    context: { type: "boolean" },
    output: { type: "boolean" },
    json: { type: "boolean" },
  },
  arity: [2, 2],
  check({ values }) {
    if (PARTS.filter((name) => values[name]).length === 1) return;
    throw new Error("Give exactly one of --payload, --context and --output");
  },
  run({ positionals: [session, number], values }) {
    const part = PARTS.find((name) => values[name])!;
    const trace = openTrace(session);
    const call = trace.call(parseCallNumber(number, trace));
    const body = trace[part](call.number);
    if (body === undefined) {
      throw new Error(`Cannot show the ${part} of call ${call.number}: ${whyMissing(call, part)}`);
    }
    if (call.source === "hook" && part !== "output") {
      printNote("Seen by a hook: a later extension may have changed this.");
    }
    printJson(part === "context" ? { source: call.source, ...body as object } : body);
  },
};
