import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { DebugLog } from "../../_shared/debug_log.ts";
import { errorMessage } from "../../_shared/error_message.ts";
import { excerpt } from "../../_shared/excerpt.ts";
import { guard } from "../../_shared/guard.ts";
import { terminalLine } from "../../_shared/terminal_text.ts";
import { RECAP_ENTRY_TYPE } from "../../sessions/stored_recap.ts";
import type { SessionEntry } from "../../sessions/types.ts";
import { locateRecap } from "../locate_recap.ts";
import type { ModelChoice } from "../model/choose_model.ts";
import { BEHIND, isBehind } from "./is_behind.ts";
import { createSessionSettings, type SessionSettings, type SettingsState } from "./session_settings.ts";
import { showWidget } from "./widget.ts";

const BUSY_RETRY_MS = 1000;

/** How a refresh ended. `local` means that the line was built without a model. */
export type Outcome = "model" | "local" | "nothing" | "cancelled";

/** Keeps the recap of one session. */
export interface Recapper {
  readonly settings: SessionSettings;
  /** Why the last refresh could not use a model or save its line. */
  readonly failure: string | undefined;
  /** Drops pending work, shows the branch's recap, and starts the wait if that is out of date. */
  restore(): void;
  /** Starts the wait anew. */
  schedule(): void;
  /** Starts the wait anew if there is one. */
  postpone(): void;
  /** Ends the wait and aborts the call in flight. */
  cancel(): void;
  /** Cancels, and hides the widget: Pi does not tell an RPC client to drop it when the session changes. */
  close(): void;
  /** Makes a recap now, whether or not anything is new. */
  refresh(): Promise<Outcome>;
}

/** The current branch of the session in `ctx`. */
export function currentBranch(ctx: ExtensionContext): SessionEntry[] {
  return ctx.sessionManager.getBranch() as unknown as SessionEntry[];
}

/** Creates the {@linkcode Recapper} of the session in `ctx`. Close it before that session shuts down. */
export function createRecapper(pi: ExtensionAPI, ctx: ExtensionContext, log: DebugLog): Recapper {
  const settings = createSessionSettings(pi, ctx);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running: AbortController | undefined;
  let shown: string | undefined;
  let failure: string | undefined;
  let reportedProblem: string | undefined;

  function readSettings(): SettingsState {
    const state = settings.read();
    if (state.problem && state.problem !== reportedProblem && state.automatic) {
      const effect = state.uncertain ? ". Until it is fixed, automatic recaps use no model" : "";
      ctx.ui.notify(terminalLine(state.problem + effect), "warning");
    }
    reportedProblem = state.problem;
    if (!state.enabled) show(undefined);
    return state;
  }

  function show(recap: string | undefined): void {
    if (recap !== shown) showWidget(ctx, recap);
    shown = recap;
  }

  function wait(delayMs: number | undefined): void {
    clearTimeout(timer);
    timer = delayMs === undefined ? undefined : setTimeout(guard(log, onIdle), delayMs).unref();
  }

  function schedule(): void {
    const { automatic, delayMs } = readSettings();
    wait(automatic ? delayMs : undefined);
  }

  function cancel(): void {
    wait(undefined);
    running?.abort();
  }

  async function onIdle(): Promise<void> {
    timer = undefined;
    if (!readSettings().automatic) return;
    // A compaction or a branch summary keeps Pi busy without a run, so no event would start the wait again.
    if (!ctx.isIdle()) return wait(BUSY_RETRY_MS);
    if (locateRecap(currentBranch(ctx)).stale && !isBehind(ctx)) await refresh(false);
  }

  async function refresh(asked: boolean): Promise<Outcome> {
    cancel();
    const { signal } = running = new AbortController();
    const { askModel, chooseModel, createSpending, localRecap, modelName, recapInput } = await import("./engine.ts");
    if (signal.aborted) return "cancelled";
    const branch = currentBranch(ctx);
    const input = recapInput(branch);
    if (input === "") return "nothing";
    const state = settings.read();
    const choice: ModelChoice = state.uncertain && !asked
      ? { reason: "the settings file is broken" }
      : chooseModel(state, ctx.modelRegistry, ctx.model, branch);
    // Selecting a model, or resuming with another one, sends it nothing. The recap waits for the first prompt.
    if (choice.model && choice.untried && !asked) return "nothing";

    let text: string | undefined;
    let cause = choice.model ? undefined : choice.reason;
    if (choice.model) {
      const answer = await askModel(ctx.modelRegistry, choice.model, input, signal);
      // An aborted call may be billed too. After a shutdown `pi` throws, so its cost never reaches the next session.
      if (answer.reply) guard(log, createSpending(pi, ctx).record)(answer.reply);
      if (signal.aborted) return "cancelled";
      if (answer.text === undefined) cause = `${modelName(choice.model)}: ${answer.failure}`;
      text = answer.text;
    }
    const leafId = branch.at(-1)!.id;
    if (!currentBranch(ctx).some(({ id }) => id === leafId) || !settings.read().enabled) return "cancelled";
    failure = cause && excerpt(terminalLine(cause), 300);
    if (failure) log(`no recap from a model: ${failure}`);
    const synopsis = text ?? terminalLine(localRecap(branch) ?? "");
    if (synopsis === "") return "nothing";
    show(synopsis);
    try {
      if (isBehind(ctx)) throw new Error(BEHIND);
      const data = { schemaVersion: 1, synopsis, lastSummarizedLeafId: leafId, updatedAt: Date.now() };
      pi.appendEntry(RECAP_ENTRY_TYPE, data);
    } catch (error) {
      failure = `Cannot save the recap: ${errorMessage(error)}`;
    }
    return text === undefined ? "local" : "model";
  }

  return {
    settings,
    get failure(): string | undefined {
      return failure;
    },
    restore() {
      cancel();
      const { recap, stale } = locateRecap(currentBranch(ctx));
      if (readSettings().enabled) show(recap?.text);
      if (stale) schedule();
    },
    schedule,
    postpone() {
      if (timer) schedule();
    },
    cancel,
    close() {
      cancel();
      show(undefined);
    },
    refresh: () => refresh(true),
  };
}
