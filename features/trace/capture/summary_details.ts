import type { SessionBeforeCompactEvent, SessionBeforeTreeEvent } from "@earendil-works/pi-coding-agent";
import { entryMessages } from "../../sessions/context_at.ts";
import type { Message, SessionEntry } from "../../sessions/types.ts";
import type { SummaryDetails } from "../types.ts";

/** What a compaction is about to do. */
export function compactionDetails(
  { preparation, reason, willRetry, customInstructions }: SessionBeforeCompactEvent,
): SummaryDetails {
  const { read, written, edited } = preparation.fileOps;
  return {
    reason,
    willRetry,
    customInstructions,
    firstKeptEntryId: preparation.firstKeptEntryId,
    isSplitTurn: preparation.isSplitTurn,
    tokensBefore: preparation.tokensBefore,
    previousSummary: preparation.previousSummary,
    messagesToSummarize: preparation.messagesToSummarize as Message[],
    turnPrefixMessages: preparation.turnPrefixMessages as Message[],
    settings: preparation.settings,
    fileOps: { read: [...read], written: [...written], edited: [...edited] },
  };
}

/** What a branch summary is about to do. */
export function branchSummaryDetails({ preparation }: SessionBeforeTreeEvent): SummaryDetails {
  return {
    customInstructions: preparation.customInstructions,
    messagesToSummarize: (preparation.entriesToSummarize as SessionEntry[]).flatMap(entryMessages).filter(({ role }) =>
      role !== "system"
    ),
    turnPrefixMessages: [],
  };
}
