import { errorMessage } from "../../_shared/error_message.ts";
import { guard } from "../../_shared/guard.ts";
import { printNote } from "../../_shared/print.ts";
import { terminalLine } from "../../_shared/terminal_text.ts";
import { log } from "../titles_log.ts";
import type { OpenSession } from "./open_session.ts";
import { startRetryChain } from "./retry_chain.ts";

// Claudian gives up on a request after 30 s, and counts the time that a dialog is open.
const RPC_ANSWER_MS = 20_000;

/** Runs a slash command and shows its error. Over RPC it returns in time for Claudian, while the work goes on. */
export function runCommand({ ctx, signal }: OpenSession, work: () => Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const deadline = ctx.mode === "rpc" ? startRetryChain([RPC_ANSWER_MS], () => resolve()) : undefined;
    work().catch(guard(log, (error: unknown) => {
      if (signal.aborted) return;
      if (ctx.hasUI) ctx.ui.notify(terminalLine(errorMessage(error)), "error");
      else printNote(errorMessage(error));
    })).finally(() => {
      deadline?.stop();
      resolve();
    });
  });
}
