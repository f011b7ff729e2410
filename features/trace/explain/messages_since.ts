import { messagesAdded } from "../../sessions/context_at.ts";
import type { Session } from "../../sessions/parse_session.ts";
import type { Message } from "../../sessions/types.ts";
import type { CallSummary } from "../types.ts";

const isRebuiltTurn = (call: CallSummary): boolean => call.source === "reconstructed" && call.kind === "agent";

/** What one reconstructed call adds to the end of another's context, or `undefined` when more than that differs. */
export function messagesSince(session: Session, earlier: CallSummary, call: CallSummary): Message[] | undefined {
  if (!isRebuiltTurn(earlier) || !isRebuiltTurn(call)) return undefined;
  const added = messagesAdded(session, earlier.parentEntryId, call.parentEntryId);
  return added?.some(({ role }) => role === "system") ? undefined : added;
}
