import { keepLatest } from "../keep_latest.ts";
import type { LiveEvent } from "../live_events.ts";

/** A piece of streamed output. */
export type OutputPiece = Pick<
  Extract<LiveEvent, { type: "output" }>,
  "callId" | "index" | "block" | "toolName" | "text"
>;
/** The latest state of a tool's run. */
export type ToolActivity = Pick<Extract<LiveEvent, { type: "tool" }>, "toolCallId" | "name" | "running" | "output">;

/** What a running Pi is doing in a session, which no file holds. Every page reads it from its own position. */
export interface LiveActivity {
  /** Rises with every event. */
  readonly version: number;
  /** `undefined` until Pi has told. */
  readonly leafId: string | null | undefined;
  readonly running: boolean;
  take(event: LiveEvent): void;
  since(version: number): { output: OutputPiece[]; tools: ToolActivity[] };
}

// These bound the memory, whether or not anybody reads it.
const KEPT_CALLS = 4;
const KEPT_PIECES = 100_000;
const KEPT_TOOLS = 64;

/** Creates an idle {@linkcode LiveActivity}. */
export function createLiveActivity(): LiveActivity {
  const outputs = new Map<string, { version: number; piece: OutputPiece }[]>();
  const tools = new Map<string, { version: number; tool: ToolActivity }>();

  function outputSince(version: number): OutputPiece[] {
    const joined: OutputPiece[] = [];
    for (const log of outputs.values()) {
      for (const { piece } of log.slice(log.findLastIndex((item) => item.version <= version) + 1)) {
        const last = joined.at(-1);
        if (last?.callId === piece.callId && last.index === piece.index) {
          last.text += piece.text;
          last.toolName ||= piece.toolName;
        } else joined.push({ ...piece });
      }
    }
    return joined;
  }

  const activity = {
    version: 0,
    leafId: undefined as string | null | undefined,
    running: false,
    take(event: LiveEvent): void {
      const version = ++activity.version;
      if (event.type === "changed") {
        activity.leafId = event.leafId;
        activity.running = event.running;
      } else if (event.type === "output") {
        const { callId, index, block, toolName, text } = event;
        const log = outputs.get(callId) ?? [];
        if (log.length < KEPT_PIECES) log.push({ version, piece: { callId, index, block, toolName, text } });
        keepLatest(outputs, KEPT_CALLS, callId, log);
      } else if (event.type === "tool") {
        const { toolCallId, name, running, output = tools.get(toolCallId)?.tool.output } = event;
        keepLatest(tools, KEPT_TOOLS, toolCallId, { version, tool: { toolCallId, name, running, output } });
      }
    },
    since: (version: number) => ({
      output: outputSince(version),
      tools: [...tools.values()].flatMap((item) => item.version > version ? item.tool : []),
    }),
  };
  return activity;
}
