import type { SkippedLine } from "../../sessions/line_reader.ts";
import { countedUsage } from "../../sessions/read_usage.ts";
import type { SessionEntry, SessionHeader } from "../../sessions/types.ts";
import type { CallSummary, ToolRun, Trace } from "../types.ts";
import { type Clipped, clipValue } from "./clip_value.ts";
import type { LiveActivity, OutputPiece, ToolActivity } from "./live_activity.ts";
import { type OutlineNode, outlineNode } from "./outline_node.ts";

/** The facts about a session that are sent whole with each update. */
export interface SessionInfo {
  header: SessionHeader;
  name?: string;
  leafId: string | null;
  /** Whether it is open in the Pi that serves the page. */
  live: boolean;
  running: boolean;
  /** Set while only the end of the session has been read, so that its name and totals are unknown. */
  partial?: true;
  /** In US dollars, counted as Pi does. */
  cost: number;
  /** The lines that could not be read: how many, and the first few. */
  skipped: { count: number; session: SkippedLine[]; trace: SkippedLine[] };
}

/** What a page lacks. The server keeps nothing per page: the cursor says how far a page has read. */
export interface SessionUpdate {
  cursor: string;
  /** Whether this starts afresh, so that the page drops what it has. */
  reset: boolean;
  info: SessionInfo;
  nodes: OutlineNode[];
  /** The bodies of the last few of those, which a page at the end would ask for next. */
  bodies: Clipped<SessionEntry>[];
  /** Every label, when any has changed. */
  labels?: [string, string][];
  /** Left out of a reset, so that the transcript never waits for them. */
  calls?: { count: number; changed: CallSummary[] };
  toolRuns: ToolRun[];
  output: OutputPiece[];
  tools: ToolActivity[];
  /** The session that the serving Pi now runs. */
  currentSessionId?: string;
}

interface Feed {
  epoch: string;
  calls: readonly CallSummary[];
  callsVersion: number;
  /** By call: the version at which it last changed. */
  changedAt: number[];
  cost: number;
  costedEntries: number;
}

const SENT_BODIES = 24;
const SENT_SKIPPED = 20;
const feeds = new WeakMap<Trace, Feed>();

function feedOf(trace: Trace): Feed {
  if (!feeds.has(trace)) {
    const epoch = Math.random().toString(36).slice(2);
    feeds.set(trace, { epoch, calls: [], callsVersion: 1, changedAt: [], cost: 0, costedEntries: 0 });
  }
  return feeds.get(trace)!;
}

function noteCalls(feed: Feed, calls: readonly CallSummary[]): void {
  if (calls === feed.calls) return;
  const version = feed.callsVersion + 1;
  if (calls.length < feed.calls.length) feed.callsVersion = version;
  calls.forEach((call, index) => {
    if (call !== feed.calls[index]) feed.callsVersion = feed.changedAt[index] = version;
  });
  feed.calls = calls;
}

function sessionInfo({ session, skipped }: Trace, feed: Feed, activity?: LiveActivity): SessionInfo {
  for (; feed.costedEntries < session.entries.length; feed.costedEntries++) {
    feed.cost += countedUsage(session.entries[feed.costedEntries])?.cost.total ?? 0;
  }
  const leafId = activity?.leafId;
  return {
    header: session.header,
    name: session.name,
    leafId: leafId === null || session.entry(leafId) ? leafId! : session.entries.at(-1)?.id ?? null,
    live: activity !== undefined,
    running: activity?.running ?? feed.calls.slice(-8).some((call) => call.status === "running"),
    cost: feed.cost,
    skipped: {
      count: session.skipped.length + skipped.length,
      session: session.skipped.slice(0, SENT_SKIPPED),
      trace: skipped.slice(0, SENT_SKIPPED),
    },
  };
}

/** All that is new after `cursor`, or everything without one. The cursor stays the same when nothing is new. */
export function sessionUpdate(trace: Trace, cursor = "", activity?: LiveActivity): SessionUpdate {
  const { session } = trace;
  const feed = feedOf(trace);
  const epoch = activity ? `${feed.epoch}-live` : feed.epoch;
  const [seenEpoch, ...positions] = cursor.split(".");
  const reset = seenEpoch !== epoch;
  const [entryCount = 0, callsVersion = 0, runCount = 0, liveVersion = 0] = reset ? [] : positions.map(Number);
  const entries = session.entries.slice(entryCount);
  if (!reset) noteCalls(feed, trace.calls);
  const sendsCalls = !reset && callsVersion !== feed.callsVersion;
  const later = reset ? [0, 0, 0] : [feed.callsVersion, trace.toolRuns.length, activity?.version ?? 0];
  return {
    cursor: [epoch, session.entries.length, ...later].join("."),
    reset,
    info: sessionInfo(trace, feed, activity),
    nodes: entries.map((entry) => outlineNode(session, entry)),
    bodies: entries.slice(-SENT_BODIES).map(clipValue),
    labels: reset || entries.some(({ type }) => type === "label") ? [...session.labels] : undefined,
    calls: sendsCalls
      ? { count: feed.calls.length, changed: feed.calls.filter((_, index) => feed.changedAt[index] > callsVersion) }
      : undefined,
    toolRuns: reset ? [] : trace.toolRuns.slice(runCount),
    ...(activity && !reset ? activity.since(liveVersion) : { output: [], tools: [] }),
  };
}
