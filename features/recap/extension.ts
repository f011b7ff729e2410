import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { createDebugLog } from "../_shared/debug_log.ts";
import { guard } from "../_shared/guard.ts";
import { terminalLine } from "../_shared/terminal_text.ts";
import type { SessionEntry } from "../sessions/types.ts";
import { storedRecap } from "./stored_recap.ts";

/** Shows the branch's stored recap above Pi's editor. */
export default function recapExtension(pi: ExtensionAPI): void {
  const restore = guard(createDebugLog("recap"), (_event: unknown, ctx: ExtensionContext) => {
    const recap = storedRecap(ctx.sessionManager.getBranch() as unknown as SessionEntry[]);
    if (recap) ctx.ui.setWidget("session-synopsis", [terminalLine(recap.text)]);
  });
  pi.on("session_start", restore);
  pi.on("session_tree", restore);
}
