import { contextAt, contextEntries, entryMessages, projectEntries } from "../../sessions/context_at.ts";
import type { Message, SessionEntry } from "../../sessions/types.ts";
import type { Trace } from "../types.ts";
import { partsAfter } from "./history.ts";
import { modelName } from "./model_name.ts";
import type { Part } from "./part.ts";
import type { Place } from "./place.ts";
import { type Request, requestIndex } from "./request_index.ts";

/** Why a phrase left the model's context. */
export type LeaveReason = "compaction" | "branch" | "context_edit" | "extension" | "system_prompt" | "tools" | "model";

/** Why a phrase left, in a word and in a sentence, with the session entry that did it. */
export interface Leaving {
  reason: LeaveReason;
  explanation: string;
  entryId?: string;
}

/** Why `request` lacks a phrase that `earlier` held at `place`. `holds` tells whether a part has it. */
export function whyGone(
  trace: Trace,
  earlier: Request,
  request: Request,
  place: Place,
  holds: (part: Part) => boolean,
): Leaving {
  if (place.role === "system") return { reason: "system_prompt", explanation: "The system prompt no longer has it." };
  if (place.role === "tool") return { reason: "tools", explanation: "The tool that had it was removed or changed." };
  const { session } = trace;
  const index = requestIndex(trace);
  const inMessage = (message: Message): boolean => index.partsOf(message).some(holds);
  const leafId = request.call.parentEntryId ?? null;

  /** The session is not what took it away. */
  function takenOnTheWay(explanation: string): Leaving {
    const prepared = request.basis === "payload" ? index.prepared(request.call) : undefined;
    if (!prepared || !partsAfter(prepared.messages, 0).some(holds)) return { reason: "extension", explanation };
    return modelName(earlier.call) !== modelName(request.call)
      ? { reason: "model", explanation: "The model changed, and Pi does not pass one model's thinking to another." }
      : { reason: "extension", explanation: "Pi's context still has it, but an extension took it out of the payload." };
  }

  if (contextAt(session, leafId).some(inMessage)) {
    return takenOnTheWay("The session still has it, but an extension filtered it out.");
  }
  const before = contextEntries(session, earlier.call.parentEntryId ?? null);
  const edits = before.filter((entry) => entry.type === "context_edit");
  const holders = new Set(
    before.filter((entry) => (edits.length ? projectEntries([entry], edits) : entryMessages(entry)).some(inMessage)),
  );
  if (holders.size === 0) return takenOnTheWay("It is not in the session: an extension added it, and then stopped.");
  // Of several messages that held it, the newest still on the branch went last.
  const later: SessionEntry[] = [];
  let holder = session.entry(leafId);
  for (; holder && !holders.has(holder); holder = session.entry(holder.parentId)) later.push(holder);
  if (holder) {
    const { id } = holder;
    const edit = later.find((entry) => entry.type === "context_edit" && entry.targetId === id);
    if (edit && contextEntries(session, leafId).includes(holder)) {
      return { reason: "context_edit", explanation: "A context edit changed or hid its message.", entryId: edit.id };
    }
    const compaction = later.find((entry) => entry.type === "compaction");
    if (compaction) {
      return { reason: "compaction", explanation: "A compaction dropped its message.", entryId: compaction.id };
    }
  }
  const summary = later.find((entry) => entry.type === "branch_summary" && !before.includes(entry));
  return { reason: "branch", explanation: "The session moved to a branch without its message.", entryId: summary?.id };
}
