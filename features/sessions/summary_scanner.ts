import { Buffer } from "node:buffer";
import { isRecord } from "../_shared/is_record.ts";
import type { ByteSource } from "./byte_source.ts";
import { createLineReader } from "./line_reader.ts";
import { messageText } from "./message_text.ts";
import { parseLine } from "./parse_line.ts";
import { countedUsage } from "./read_usage.ts";
import { rowText } from "./row_text.ts";
import { storedRecap } from "./stored_recap.ts";
import type { Message, SessionHeader } from "./types.ts";

const STEP_BYTES = 512 * 1024;
const TOOL_RESULT_START =
  /^\{"type":"message",(?:"id":"([\w-]+)","parentId":"([\w-]+)",)?"timestamp":"[^"\\]*","message":\{"role":"toolResult"/;

/** What a list shows of a session, beyond its header. */
export interface SessionTotals {
  name?: string;
  firstPrompt?: string;
  recap?: string;
  calls: number;
  cost: number;
}

/** Adds up a growing session, keeping none of its entries. */
export interface SummaryScanner {
  readonly totals: Readonly<SessionTotals>;
  /** Whether a new entry branched off one that was forgotten. The recap is then unknown: scan again from the start. */
  readonly lostBranch: boolean;
  /** Reads a little more, and returns whether more remains. */
  advance(): boolean;
}

/** Creates a {@linkcode SummaryScanner} at the start of `source`. */
export function createSummaryScanner(source: ByteSource, header: SessionHeader): SummaryScanner {
  const totals: SessionTotals = { calls: 0, cost: 0 };
  // The recap in force at each entry that has one. Between passes only the leaf's is kept.
  const recaps = new Map<unknown, string | undefined>();
  let leafId: unknown;
  let hasRecaps = false;
  let hasForgotten = false;
  let lostBranch = false;

  function followBranch(id: unknown, parentId: unknown, ownRecap?: string): void {
    if (ownRecap !== undefined) {
      hasRecaps = true;
      totals.recap = rowText(ownRecap);
    } else if (header.version >= 2 && typeof id === "string" && parentId !== leafId) {
      lostBranch ||= hasForgotten && !recaps.has(parentId);
      totals.recap = recaps.get(parentId);
    }
    leafId = id;
    if (hasRecaps) recaps.set(id, totals.recap);
  }

  function add(entry: Record<string, unknown>): void {
    const { type } = entry;
    if (typeof type !== "string" || type === "session") return;
    followBranch(entry.id, entry.parentId, storedRecap(entry));
    const message = type === "message" && isRecord(entry.message) ? entry.message as Message : undefined;
    const isSummary = type === "compaction" || type === "branch_summary";
    if (isSummary || type === "usage" || message?.role === "assistant") totals.calls++;
    totals.cost += countedUsage({ type, message, usage: entry.usage })?.cost.total ?? 0;
    if (type === "session_info") totals.name = rowText(entry.name);
    if (message?.role === "user") totals.firstPrompt ??= rowText(messageText(message));
  }

  let size = 0;
  const lines = createLineReader({ ...source, size: () => size }, {
    line(bytes, offset) {
      // Tool results are the bulk of a session, and one that reports no usage matters only for its place in the tree.
      const line = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const start = offset + line.length < size && TOOL_RESULT_START.exec(line.toString("latin1", 0, 200));
      if (start && !/"usage"/.test(line.toString("latin1"))) followBranch(start[1], start[2]);
      else add(parseLine(bytes) ?? {});
    },
    skip() {},
  });

  return {
    totals,
    get lostBranch(): boolean {
      return lostBranch;
    },
    advance() {
      size = source.size();
      if (lines.advance(STEP_BYTES)) return true;
      recaps.clear();
      if (hasRecaps) recaps.set(leafId, totals.recap);
      hasForgotten = hasRecaps;
      return false;
    },
  };
}
