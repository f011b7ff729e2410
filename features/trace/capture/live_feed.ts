import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { DebugLog } from "../../_shared/debug_log.ts";
import { guard } from "../../_shared/guard.ts";
import { contentBlocks, messageText } from "../../sessions/message_text.ts";
import type { LiveEvent, LiveViewer } from "../live_events.ts";
import type { MemoryLines } from "../store/memory_sink.ts";
import type { StreamEvent } from "./call_observer.ts";

// Labels, shell runs and other extensions' entries come with no event.
const POLL_MS = 250;
const SESSION_STEP_LENGTH = 1_000_000;
const TOOL_OUTPUT_LENGTH = 8_000;
const BLOCKS: Record<string, "text" | "thinking" | "toolCall" | undefined> = {
  text_delta: "text",
  thinking_delta: "thinking",
  toolcall_start: "toolCall",
  toolcall_delta: "toolCall",
};

type Of<Type> = Extract<LiveEvent, { type: Type }>;

/** Tells a viewer, once there is one, what happens in a session. Until then it only keeps what is under way. */
export interface LiveFeed {
  /** Starts feeding `viewer`, beginning with `held` and with the output and tools under way. */
  connect(viewer: LiveViewer, held: readonly MemoryLines[]): void;
  /** Something in the session or its trace has changed, or is about to. */
  changed(): void;
  setRunning(running: boolean): void;
  traceGrew(inMemory?: MemoryLines): void;
  output(callId: string, event: StreamEvent): void;
  outputEnded(callId: string): void;
  tool(toolCallId: string, name: string, running: boolean, result?: { content?: unknown }): void;
  close(): void;
}

/** Creates the {@linkcode LiveFeed} of a session. */
export function createLiveFeed({ sessionManager, cwd }: ExtensionContext, log: DebugLog): LiveFeed {
  const sessionId = sessionManager.getSessionId();
  const file = sessionManager.getSessionFile();
  const outputs = new Map<string, Of<"output">[]>();
  const tools = new Map<string, Of<"tool">>();
  let viewer: LiveViewer | undefined;
  let poll: ReturnType<typeof setInterval> | undefined;
  let isScheduled = false;
  let running = false;
  let sentLeaf: string | null = null;
  let sentEntries = 0;

  function sendUnsavedEntries(): void {
    const entries = [sessionManager.getHeader(), ...sessionManager.getEntries()];
    let lines = "";
    while (sentEntries < entries.length && lines.length < SESSION_STEP_LENGTH) {
      lines += `${JSON.stringify(entries[sentEntries++])}\n`;
    }
    if (lines) viewer?.send({ type: "memory", sessionId, segment: 0, oldestSegment: 0, lines });
    if (sentEntries < entries.length) changed();
  }

  const announce = guard(log, () => {
    isScheduled = false;
    if (!viewer) return;
    if (!file) sendUnsavedEntries();
    sentLeaf = sessionManager.getLeafId();
    viewer.send({ type: "changed", sessionId, leafId: sentLeaf, running });
  });

  // Pi saves an entry only after its event, so the viewer is told on the next turn of the event loop.
  function changed(): void {
    if (!viewer || isScheduled) return;
    isScheduled = true;
    setImmediate(announce);
  }

  function traceGrew(inMemory?: MemoryLines): void {
    if (inMemory) viewer?.send({ type: "memory", sessionId, ...inMemory });
    changed();
  }

  return {
    connect(connected, held) {
      if (viewer === connected) return;
      viewer = connected;
      sentEntries = 0;
      viewer.send({ type: "session", sessionId, cwd, file });
      announce();
      held.forEach(traceGrew);
      for (const event of [...[...outputs.values()].flat(), ...tools.values()]) viewer.send(event);
      poll ??= setInterval(guard(log, () => sessionManager.getLeafId() !== sentLeaf && changed()), POLL_MS).unref();
    },
    changed,
    setRunning(now) {
      running = now;
      changed();
    },
    traceGrew,
    output(callId, { type, contentIndex: index = 0, delta: text = "", partial }) {
      const block = BLOCKS[type];
      if (!block) return;
      if (!outputs.has(callId)) outputs.set(callId, []);
      const blocks = outputs.get(callId)!;
      const whole = blocks[index] ??= { type: "output", sessionId, callId, index, block, text: "" };
      whole.text += text;
      if (block === "toolCall" && partial) whole.toolName ||= contentBlocks(partial)[index]?.name;
      viewer?.send({ ...whole, text });
    },
    outputEnded: (callId) => void outputs.delete(callId),
    tool(toolCallId, name, isRunning, result) {
      const output = viewer && result &&
        messageText({ role: "toolResult", content: result.content as string }).slice(-TOOL_OUTPUT_LENGTH);
      const event: Of<"tool"> = { type: "tool", sessionId, toolCallId, name, running: isRunning, output };
      if (isRunning) tools.set(toolCallId, event);
      else tools.delete(toolCallId);
      viewer?.send(event);
    },
    close() {
      clearInterval(poll);
      viewer?.send({ type: "left", sessionId });
      viewer = undefined;
    },
  };
}
