// Reads what pi-trace-viewer 0.1 wrote (its schemaVersion 1). Each call there repeats the whole history twice, so
// only the place of those lines is noted.
import { isRecord } from "../../_shared/is_record.ts";
import { optionalText } from "../../_shared/stored_text.ts";
import type { Message } from "../../sessions/types.ts";
import type { CallAttempt } from "../types.ts";
import type { LineLoader, LineLocation } from "./line_loader.ts";
import { answerFacts, type CallFacts, type StoredCall } from "./stored_call.ts";
import { isMessage, optionalTime, readHeaders, readKind, readMessages, readSummaryDetails } from "./stored_values.ts";

const LINE_START =
  /^\{"type":"(generic_context|provider_request|compaction_context|output_event)","callId":"([^"\\]+)"/;
const BULKY_TYPES = new Set(["generic_context", "provider_request", "compaction_context", "call_completed"]);

interface ImportedCall extends StoredCall {
  lines: Map<string, LineLocation>;
  responses: CallAttempt[];
  summary?: string;
  hasStart?: boolean;
}

/** The calls in pi-trace-viewer's records of one file. */
export interface ImportedCalls {
  readonly calls: ReadonlyMap<string, StoredCall>;
  /** Takes a line by its first characters alone, where those say enough. Returns whether they did. */
  skim(start: string, location: LineLocation): boolean;
  /** Takes a parsed record. Returns whether it is one of pi-trace-viewer's. */
  add(record: Record<string, unknown>, location: LineLocation): boolean;
}

function transcriptOf(context: unknown): Message[] | undefined {
  if (!isRecord(context)) return undefined;
  const system = {
    role: "system",
    content: optionalText(context.systemPrompt) ?? "",
    toolsAdded: context.tools,
    timestamp: 0,
  };
  return [system, ...readMessages(context.messages)];
}

/** Creates an empty {@linkcode ImportedCalls}. */
export function createImportedCalls(load: LineLoader): ImportedCalls {
  const calls = new Map<string, ImportedCall>();
  let now = 0;
  let sessionFile: string | undefined;

  // A torn line swallows the record after it, so any record may be the first of its call.
  function callOf(id: string): ImportedCall {
    const known = calls.get(id);
    if (known) return known;
    const field = (type: string, name: string): unknown =>
      call.lines.has(type) ? load(call.lines.get(type)!)[name] : undefined;
    const call: ImportedCall = {
      facts: {
        id,
        kind: "agent",
        status: "interrupted",
        source: "imported",
        toolNames: [],
        startedAt: now,
        usage: null,
        masked: 0,
      },
      sessionFile,
      lines: new Map(),
      responses: [],
      messages: () => transcriptOf(field("generic_context", "context")),
      payload: () => field("provider_request", "payload"),
      output: () => [field("call_completed", "message")].find(isMessage),
      attempts: () => call.responses,
      summaryDetails: () =>
        call.lines.has("compaction_context")
          ? readSummaryDetails(field("compaction_context", "context"), {
            summary: call.summary,
            error: call.facts.error,
          })
          : undefined,
    };
    calls.set(id, call);
    return call;
  }

  function factsIn(record: Record<string, unknown>, call: ImportedCall): Partial<CallFacts> {
    switch (record.type) {
      case "call_started": {
        call.hasStart = true;
        const model = isRecord(record.model) ? record.model : {};
        const named = {
          provider: optionalText(model.provider),
          model: optionalText(model.id),
          api: optionalText(model.api),
        };
        return { ...named, kind: readKind(record.kind), startedAt: now, parentEntryId: optionalText(record.leafId) };
      }
      case "provider_response": {
        if (typeof record.status !== "number") throw new Error("is a response with no status");
        const attempt = { at: now, status: record.status, headers: readHeaders(record.headers) };
        return { requestCount: call.responses.push(attempt) };
      }
      case "output_event":
        return isRecord(record.event) && record.event.type !== "start"
          ? { firstTokenAt: call.facts.firstTokenAt ?? now }
          : {};
      case "call_completed":
        if (!isMessage(record.message)) return { status: "ok", endedAt: now };
        call.answerAt = optionalTime(record.message.timestamp);
        // It noted the selected model, which may be a virtual one.
        return {
          ...answerFacts(record.message),
          provider: optionalText(record.message.provider) ?? call.facts.provider,
          model: optionalText(record.message.model) ?? call.facts.model,
          api: optionalText(record.message.api) ?? call.facts.api,
          startedAt: call.hasStart ? call.facts.startedAt : call.answerAt ?? now,
          endedAt: now,
        };
      case "call_failed":
        return {
          status: /abort/i.test(optionalText(record.error) ?? "") ? "aborted" : "error",
          error: optionalText(record.error),
          endedAt: now,
        };
      case "compaction_completed":
      case "branch_summary_completed":
        call.summary = optionalText(record.summary);
        return { status: "ok", entryId: optionalText(record.sourceEntryId), endedAt: now };
      default:
        return {};
    }
  }

  return {
    calls,
    skim(start, location) {
      const [, type, id] = LINE_START.exec(start) ?? [];
      if (type === "output_event") return calls.get(id)?.facts.firstTokenAt !== undefined;
      if (type) callOf(id).lines.set(type, location);
      return type !== undefined;
    },
    add(record, location) {
      if (record.schemaVersion !== 1) return false;
      now = optionalTime(record.timestamp) ?? now;
      if (record.type === "trace_header") sessionFile = optionalText(record.sessionFile);
      // Its back-filled compactions hold only what the session file does.
      if (typeof record.callId !== "string" || record.callId.startsWith("session-compaction-")) return true;
      const call = callOf(record.callId);
      if (BULKY_TYPES.has(record.type as string)) call.lines.set(record.type as string, location);
      call.facts = { ...call.facts, ...factsIn(record, call) };
      return true;
    },
  };
}
