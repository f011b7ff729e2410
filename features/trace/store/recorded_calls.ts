import { isRecord } from "../../_shared/is_record.ts";
import { optionalText } from "../../_shared/stored_text.ts";
import { readUsage } from "../../sessions/read_usage.ts";
import type { Usage } from "../../sessions/types.ts";
import type { CallStatus, ModelFacts, ToolRun } from "../types.ts";
import type {
  AttemptRecord,
  CallRecord,
  EndRecord,
  RequestRecord,
  SummaryEndRecord,
  SummaryRecord,
  TraceRecord,
} from "./records.ts";
import { createViewBuilder, type StoredRequest } from "./request_chain.ts";
import { type CallFacts, type StoredCall, writerOf } from "./stored_call.ts";
import {
  isMessage,
  optionalTime,
  readHeaders,
  readKind,
  readMessages,
  readSummaryDetails,
  readTexts,
} from "./stored_values.ts";
import type { ValueDecoder } from "./value_decoder.ts";

const ENDINGS: readonly unknown[] = ["ok", "error", "aborted", "interrupted"];

interface Summary {
  start: SummaryRecord;
  end?: SummaryEndRecord;
  calls: RecordedCall[];
}

/** A call from our own records. */
export interface RecordedCall extends StoredCall {
  request?: StoredRequest;
  attemptRecords: AttemptRecord[];
  end?: EndRecord;
}

/** The calls and tool runs in our own records of one file. */
export interface RecordedCalls {
  readonly calls: ReadonlyMap<string, RecordedCall>;
  readonly toolRuns: readonly ToolRun[];
  /** Takes a record. Returns whether it is one of ours, and throws a reason when it is damaged. */
  add(record: TraceRecord): boolean;
}

const maskedIn = ({ masked }: { masked?: number }): number => Number.isInteger(masked) ? masked! : 0;

function usageOf({ tokens, cost }: EndRecord): Usage | null {
  const named = (figures: unknown, total: string): object => {
    const [input, output, cacheRead, cacheWrite, sum] = Array.isArray(figures) ? figures : [];
    return { input, output, cacheRead, cacheWrite, [total]: sum };
  };
  return Array.isArray(tokens) ? readUsage({ ...named(tokens, "totalTokens"), cost: named(cost, "total") })! : null;
}

/** Creates an empty {@linkcode RecordedCalls}. */
export function createRecordedCalls(decoder: ValueDecoder): RecordedCalls {
  const decode = decoder.value;
  const calls = new Map<string, RecordedCall>();
  const requests = new Map<string, StoredRequest>();
  const summaries = new Map<string, Summary>();
  const toolRuns: ToolRun[] = [];
  const contextOf = createViewBuilder("context", decoder);
  const payloadOf = createViewBuilder("payload", decoder);
  const sessionFiles = new Map<string, string | undefined>();
  let lastSessionFile: string | undefined;

  function update(call: RecordedCall | undefined, record: { masked?: number }, facts: Partial<CallFacts>): void {
    if (call) call.facts = { ...call.facts, ...facts, masked: call.facts.masked + maskedIn(record) };
  }

  function describeModel(record: CallRecord): Record<string, unknown> {
    try {
      const model = decode(record.model);
      return isRecord(model) ? model : {};
    } catch {
      // The line that held it is reported as skipped, and the call is still worth listing.
      return {};
    }
  }

  function addCall(record: CallRecord): void {
    const startedAt = optionalTime(record.at);
    if (typeof record.id !== "string" || startedAt === undefined) throw new Error("is a call with no id or time");
    if (calls.has(record.id)) throw new Error(`repeats the call "${record.id}"`);
    const model = describeModel(record);
    const summary = summaries.get(record.summary!);
    // A writer's header comes just before its first call. After that, another writer's may come in between.
    const writer = writerOf(record.id);
    if (!sessionFiles.has(writer)) sessionFiles.set(writer, lastSessionFile);
    const call: RecordedCall = {
      sessionFile: sessionFiles.get(writer),
      facts: {
        id: record.id,
        kind: readKind(record.kind),
        status: "running",
        source: record.source === "hook" || record.source === "imported" ? record.source : "captured",
        inherited: record.inherited === true || undefined,
        provider: optionalText(model.provider),
        model: optionalText(model.model),
        api: optionalText(model.api),
        thinkingLevel: optionalText(model.thinkingLevel),
        modelFacts: isRecord(model.modelFacts) ? model.modelFacts as ModelFacts : undefined,
        parentEntryId: optionalText(record.leaf),
        prompt: optionalText(record.prompt),
        toolNames: [],
        requestCount: 0,
        startedAt,
        usage: null,
        masked: maskedIn(record) + (summary?.calls.length === 0 ? maskedIn(summary.start) : 0),
      },
      attemptRecords: [],
      messages: () => call.request?.record.context === undefined ? undefined : readMessages(contextOf(call.request)),
      payload: () => payloadOf(call.request),
      output: () => [decode(call.end?.output)].find(isMessage),
      attempts: () =>
        call.attemptRecords.map(({ at, status, headers }) => ({
          at,
          status,
          headers: readHeaders(decode(headers)),
        })),
      summaryDetails: () =>
        summary &&
        readSummaryDetails(decode(summary.start.details), {
          summary: decode(summary.end?.summary),
          error: summary.end?.error,
        }),
    };
    summary?.calls.push(call);
    calls.set(record.id, call);
  }

  function addRequest(record: RequestRecord): void {
    const base = requests.get(record.base!);
    const request = { record, base, chainLength: (base?.chainLength ?? 0) + 1 };
    requests.set(record.call, request);
    const call = calls.get(record.call);
    if (call) call.request = request;
    update(call, record, {});
  }

  function addEnd(record: EndRecord, call: RecordedCall): void {
    call.end = record;
    call.answerAt = optionalTime(record.answerAt);
    update(call, record, {
      status: ENDINGS.includes(record.status) ? record.status as CallStatus : "error",
      entryId: optionalText(record.entry) ?? call.facts.entryId,
      toolNames: readTexts(record.tools),
      firstTokenAt: optionalTime(record.firstTokenAt),
      endedAt: optionalTime(record.at),
      usage: usageOf(record),
      stopReason: optionalText(record.stopReason),
      error: optionalText(record.error),
    });
  }

  function addSummaryEnd(record: SummaryEndRecord, summary: Summary): void {
    summary.end = record;
    for (const call of summary.calls) {
      call.hasNoEntry = record.entry === undefined;
      update(call, call === summary.calls.at(-1) ? record : {}, { entryId: optionalText(record.entry) });
    }
  }

  function add(record: TraceRecord): boolean {
    const call = "call" in record ? calls.get(record.call) : undefined;
    switch (record.type) {
      case "trace":
        lastSessionFile = optionalText(record.sessionFile);
        break;
      case "call":
        addCall(record);
        break;
      case "request":
        addRequest(record);
        break;
      case "attempt":
        if (!Number.isFinite(record.at) || !Number.isFinite(record.status)) {
          throw new Error("is an attempt with no time or status");
        }
        update(call, record, { requestCount: call?.attemptRecords.push(record) });
        break;
      case "end":
        if (call) addEnd(record, call);
        break;
      case "summary":
        summaries.set(record.id, { start: record, calls: [] });
        break;
      case "summary_end":
        if (summaries.has(record.id)) addSummaryEnd(record, summaries.get(record.id)!);
        break;
      case "tool": {
        const [startedAt, endedAt] = [optionalTime(record.startedAt), optionalTime(record.endedAt)];
        if (startedAt === undefined || endedAt === undefined) throw new Error("is a tool run with no times");
        toolRuns.push({
          toolCallId: optionalText(record.toolCallId) ?? "",
          name: optionalText(record.name) ?? "",
          startedAt,
          endedAt,
          isError: record.isError === true,
        });
        break;
      }
      default:
        return false;
    }
    return true;
  }

  return { calls, toolRuns, add };
}
