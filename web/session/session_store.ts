import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { errorMessage } from "../../features/_shared/error_message.ts";
import type { OutputPiece, ToolActivity } from "../../features/trace/server/live_activity.ts";
import type { OutlineNode } from "../../features/trace/server/outline_node.ts";
import type { SessionInfo, SessionUpdate } from "../../features/trace/server/session_update.ts";
import type { CallSummary, ToolRun } from "../../features/trace/types.ts";
import { keepPolling } from "../lib/keep_polling.ts";
import { route } from "../lib/route.ts";
import type { Transport } from "../lib/transport.ts";
import type { Answer, Ask } from "./ask.ts";
import { createEntryBodies, type EntryBodies } from "./entry_bodies.ts";

/** What the page knows of a session. */
export interface SessionStore {
  readonly id: string;
  readonly info: ReadonlySignal<SessionInfo | undefined>;
  /** Why the last request for an update failed, until one succeeds. */
  readonly failure: ReadonlySignal<string | undefined>;
  /** Rises whenever the connection returns. */
  readonly recoveries: ReadonlySignal<number>;
  /** The session that the serving Pi now runs. */
  readonly currentSessionId: ReadonlySignal<string | undefined>;
  /** Every entry's outline, in file order. */
  readonly nodes: ReadonlySignal<readonly OutlineNode[]>;
  readonly labels: ReadonlySignal<ReadonlyMap<string, string>>;
  readonly calls: ReadonlySignal<readonly CallSummary[]>;
  /** The calls come a moment after the entries. */
  readonly callsLoaded: ReadonlySignal<boolean>;
  /** By entry: the last call whose result it holds. */
  readonly callByEntry: ReadonlySignal<ReadonlyMap<string | undefined, CallSummary>>;
  /** By call id: the blocks streamed so far. */
  readonly streams: ReadonlySignal<ReadonlyMap<string, readonly OutputPiece[]>>;
  /** By tool call id. */
  readonly tools: ReadonlySignal<ReadonlyMap<string, ToolActivity>>;
  readonly bodies: EntryBodies;
  node(id: string | null | undefined): OutlineNode | undefined;
  toolRun(toolCallId: string): ToolRun | undefined;
  readonly ask: Ask;
  /** Loads the session and follows it, until the returned function is called. */
  connect(): () => void;
}

// About a frame: a fast stream then arrives in batches.
const PAUSE_MS = 15;
const KEPT_LIVE_ITEMS = 64;

function withLatest<Value>(
  old: ReadonlyMap<string, Value>,
  change: (map: Map<string, Value>) => void,
): Map<string, Value> {
  const map = new Map([...old].slice(-KEPT_LIVE_ITEMS));
  change(map);
  return map;
}

/** Creates an empty {@linkcode SessionStore}. */
export function createSessionStore(id: string, transport: Transport): SessionStore {
  const info = signal<SessionInfo | undefined>(undefined);
  const failure = signal<string | undefined>(undefined);
  const recoveries = signal(0);
  const currentSessionId = signal<string | undefined>(undefined);
  const nodes = signal<readonly OutlineNode[]>([]);
  const labels = signal(new Map<string, string>());
  const calls = signal<readonly CallSummary[]>([]);
  const callsLoaded = signal(false);
  const streams = signal(new Map<string, readonly OutputPiece[]>());
  const tools = signal(new Map<string, ToolActivity>());
  const runCount = signal(0);
  const nodeById = new Map<string, OutlineNode>();
  const runById = new Map<string, ToolRun>();
  let cursor: string | undefined;

  const ask: Ask = (name, query = {}) => {
    const texts = Object.entries(query).flatMap(([key, value]) => value === undefined ? [] : [[key, String(value)]]);
    return transport.ask(id, name, Object.fromEntries(texts)) as Promise<Answer<typeof name>>;
  };
  const bodies = createEntryBodies(ask);

  function applyCalls({ count, changed }: NonNullable<SessionUpdate["calls"]>): void {
    const next = calls.value.slice(0, count);
    for (const call of changed) next[call.number - 1] = call;
    calls.value = next;
    callsLoaded.value = true;
  }

  function appendOutput(map: Map<string, readonly OutputPiece[]>, piece: OutputPiece): void {
    const blocks = map.get(piece.callId) ?? [];
    const old = blocks.find(({ index }) => index === piece.index);
    const joined = old && { ...old, toolName: piece.toolName || old.toolName, text: old.text + piece.text };
    map.set(piece.callId, joined ? blocks.with(blocks.indexOf(old), joined) : [...blocks, piece]);
  }

  function apply(update: SessionUpdate): void {
    cursor = update.cursor;
    if (update.reset) {
      nodeById.clear();
      nodes.value = [];
      streams.value = new Map();
      tools.value = new Map();
    }
    if (failure.value) {
      failure.value = undefined;
      recoveries.value++;
      bodies.retry();
    }
    // A new object would redraw the whole page for each streamed word.
    if (JSON.stringify(update.info) !== JSON.stringify(info.value)) info.value = update.info;
    currentSessionId.value = update.currentSessionId;
    for (const node of update.nodes) nodeById.set(node.id, node);
    if (update.nodes.length > 0) nodes.value = nodes.value.concat(update.nodes);
    update.bodies.forEach(bodies.offer);
    if (update.labels) labels.value = new Map(update.labels);
    if (update.calls) applyCalls(update.calls);
    for (const run of update.toolRuns) runById.set(run.toolCallId, run);
    runCount.value += update.toolRuns.length;
    for (const piece of update.output) streams.value = withLatest(streams.value, (map) => appendOutput(map, piece));
    for (const tool of update.tools) tools.value = withLatest(tools.value, (map) => map.set(tool.toolCallId, tool));
  }

  async function poll(abort?: AbortSignal): Promise<void> {
    const { tab, entryId } = route.value;
    const glance = cursor === undefined && tab === "transcript" && entryId === undefined ? "1" : undefined;
    const query = { cursor, glance, current: currentSessionId.value, now: failure.value && "1" };
    const update = await transport.ask(id, "updates", query, abort) as SessionUpdate;
    batch(() => apply(update));
    if (update.reset) await poll(abort);
  }

  return {
    id,
    info,
    failure,
    recoveries,
    currentSessionId,
    nodes,
    labels,
    calls,
    callsLoaded,
    callByEntry: computed(() => new Map(calls.value.flatMap((call) => call.entryId ? [[call.entryId, call]] : []))),
    streams,
    tools,
    bodies,
    node: (entryId) => nodeById.get(entryId!),
    toolRun: (toolCallId) => runCount.value > 0 ? runById.get(toolCallId) : undefined,
    ask,
    connect() {
      const onError = (error: unknown): void => void (failure.value = errorMessage(error));
      if (transport.onlySession === undefined) return keepPolling(poll, { pauseMs: PAUSE_MS, onError });
      poll().catch(onError);
      return () => {};
    },
  };
}

/** Holds the open session's store. */
export const SessionContext = createContext<SessionStore | undefined>(undefined);

/** The open session's store. */
export function useSession(): SessionStore {
  return useContext(SessionContext)!;
}
