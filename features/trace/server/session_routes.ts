import { contextEntries, projectEntries } from "../../sessions/context_at.ts";
import type { SessionEntry } from "../../sessions/types.ts";
import { splitPrompt } from "../explain/split_prompt.ts";
import type { CallAttempt, PiContext, SummaryDetails, Trace } from "../types.ts";
import {
  contextOutline,
  type DocumentOutline,
  payloadOutline,
  type SummaryDocument,
  summaryOutline,
} from "./call_parts.ts";
import { type Clipped, clipValue } from "./clip_value.ts";
import { EXPLAIN_ROUTES } from "./explain_routes.ts";
import { matchingEntries } from "./matching_entries.ts";
import { giveWay } from "./read_requests.ts";
import { callNumber, type Query, RequestError, type SessionRoutes } from "./route_query.ts";
import { type SessionUpdate, sessionUpdate } from "./session_update.ts";

/** A compaction or a branch summary, without the messages that it read. */
export type SummaryFacts = Omit<SummaryDetails, "messagesToSummarize" | "turnPrefixMessages"> & {
  /** How many messages a compaction left in the context. */
  keptCount?: number;
};

const MAX_LIST_LENGTH = 500;

function textList(json = "[]"): string[] {
  try {
    const list: unknown = JSON.parse(json);
    if (Array.isArray(list) && list.length <= MAX_LIST_LENGTH) return list.map(String);
  } catch {
    // Reported below, like any other value that is no list.
  }
  throw new RequestError(`Cannot read "${json}": it is not a JSON list of at most ${MAX_LIST_LENGTH} items`);
}

function entryOf(trace: Trace, id: string | undefined): SessionEntry {
  const entry = trace.session.entry(id);
  if (!entry) throw new RequestError(`Cannot find entry "${id ?? ""}" in this session`, 404);
  return entry;
}

function summaryOf(trace: Trace, number: number): SummaryDocument | undefined {
  const details = trace.summaryDetails(number);
  const entry = trace.session.entry(trace.call(number).entryId);
  if (!details || entry?.type !== "compaction") return details;
  return { ...details, keptMessages: projectEntries(contextEntries(trace.session, entry.id).slice(1)) };
}

/** A prompt that came as one text, as after an extension changed it, is split as Changes and Find split it. */
function contextOf(trace: Trace, number: number): PiContext | undefined {
  const context = trace.context(number);
  if (context?.sections[0]?.name !== "prompt" || context.sections.length > 1) return context;
  return { ...context, sections: splitPrompt(context.systemPrompt).map(({ name, text }) => ({ name, text })) };
}

function documentOf(trace: Trace, { document, call, entry }: Query): unknown {
  giveWay();
  if (document === "entry") return entryOf(trace, entry);
  const number = callNumber(trace, call);
  if (document === "context") return contextOf(trace, number);
  if (document === "payload") return trace.payload(number);
  if (document === "output") return trace.output(number);
  if (document === "summary") return summaryOf(trace, number);
  throw new RequestError(`Cannot find document "${document ?? ""}": use entry, context, payload, output or summary`);
}

/** Everything that the page can ask about one session. */
export const SESSION_ROUTES = {
  ...EXPLAIN_ROUTES,

  updates: (trace: Trace, { cursor }: Query): SessionUpdate => sessionUpdate(trace, cursor),

  entries: (trace: Trace, { ids }: Query): Clipped<SessionEntry>[] =>
    textList(ids).map((id) => clipValue(entryOf(trace, id))),

  matches: (trace: Trace, { q, from }: Query): string[] | null =>
    q ? matchingEntries(trace.session, q, Number(from) || 0) : null,

  parts(trace: Trace, query: Query): DocumentOutline | null {
    const document = documentOf(trace, query);
    if (document === undefined) return null;
    if (query.document === "context") return contextOutline(document as PiContext);
    return query.document === "summary" ? summaryOutline(document as SummaryDocument) : payloadOutline(document);
  },

  value(trace: Trace, query: Query): Clipped {
    let value = documentOf(trace, query);
    for (const step of textList(query.path)) {
      if (!Object.hasOwn(Object(value), step)) throw new RequestError(`Cannot find "${step}" in ${query.path}`, 404);
      value = (value as Record<string, unknown>)[step];
    }
    return query.full ? { value, clipped: false } : clipValue(value);
  },

  attempts: (trace: Trace, { call }: Query): CallAttempt[] => trace.attempts(callNumber(trace, call)),

  summary(trace: Trace, { call }: Query): SummaryFacts | null {
    const details = summaryOf(trace, callNumber(trace, call));
    if (!details) return null;
    const { messagesToSummarize: _summarised, turnPrefixMessages: _prefix, keptMessages, ...facts } = details;
    return { ...facts, keptCount: keptMessages?.length };
  },
} satisfies SessionRoutes;

/** Answers one question about a session, with JSON data or a promise of it. */
export function answer(trace: Trace, name: string, query: Query): unknown {
  if (!Object.hasOwn(SESSION_ROUTES, name)) throw new RequestError(`Cannot answer "${name}": no such route`, 404);
  return (SESSION_ROUTES as SessionRoutes)[name](trace, query) ?? null;
}
