import { errorMessage } from "../../_shared/error_message.ts";
import { guard } from "../../_shared/guard.ts";
import { terminalLine } from "../../_shared/terminal_text.ts";
import type { SessionIdentity } from "../claudian/match_session.ts";
import type { Meta } from "../claudian/read_meta.ts";
import { readNameState } from "../pi/read_name_state.ts";
import { log } from "../titles_log.ts";
import { askDirection } from "./ask_direction.ts";
import { createConversationLink } from "./conversation_link.ts";
import type { OpenSession } from "./open_session.ts";
import { createReconciler, type Intent } from "./reconciler.ts";
import { type Retries, startRetryChain } from "./retry_chain.ts";
import { watchMeta } from "./watch_meta.ts";

/** What can set the live sync off. */
export type Trigger = "start" | "run" | "rename" | "command";

// Claudian links a conversation to its session only after the first turn, so that is when to look hardest.
const SEARCH_DELAYS_MS = { start: [300, 1500, 5000], run: [50, 150, 400, 1000, 2500, 6000] };

/** Keeps the open session and its conversation in step until `session.signal` fires. The result takes each trigger. */
export function createLiveSync(
  session: OpenSession,
  vault: string,
  identity: SessionIdentity,
): (trigger: Trigger) => Promise<void> {
  const { ctx, signal } = session;
  const link = createConversationLink(vault, identity, signal);
  const reconciler = createReconciler(session, identity.file);
  let searching: Promise<void> = Promise.resolve();
  let searchRetries: Retries | undefined;
  let hasRun = false;
  let watch: { path: string; retries: Retries } | undefined;
  /** The backstop ran out: a `pending` status was left by a crash, and nothing is worth another watch. */
  let hasGivenUp = false;
  /** A rename or a command keeps its say while it waits for the title. */
  let intent: Intent = "automatic";
  let dialog: AbortController | undefined;

  function stopWatching(): void {
    watch?.retries.stop();
    watch = undefined;
  }

  function report(error: unknown, isWanted: boolean): void {
    log(errorMessage(error));
    if (isWanted && !signal.aborted) ctx.ui.notify(terminalLine(errorMessage(error)), "error");
  }

  function wait(): void {
    const path = link.path!;
    if (hasGivenUp) intent = "automatic";
    if (hasGivenUp || watch?.path === path) return;
    stopWatching();
    const retries = watchMeta(
      path,
      guard(log, (isLast: boolean) => {
        if (isLast) stopWatching();
        hasGivenUp ||= isLast;
        return step();
      }),
    );
    watch = { path, retries };
  }

  function readMatched(): Meta | undefined {
    const meta = link.read();
    if (meta && !meta.generating && meta.title !== "") hasGivenUp = false;
    return meta && hasGivenUp ? { ...meta, generating: false } : meta;
  }

  async function ask(name: string, title: string): Promise<void> {
    const mine = dialog = new AbortController();
    const choice = await askDirection(ctx, name, title, mine.signal).finally(() => {
      if (dialog === mine) dialog = undefined;
    });
    if (!choice || mine.signal.aborted) return;
    const meta = readMatched();
    if (!meta) throw new Error("Cannot sync the title: the conversation is no longer in Claudian");
    if (meta.title === title && !meta.generating && readNameState(identity.file, title).name === name) {
      return reconciler.carryOut(choice, meta, name);
    }
    // The answer was about a pair that no longer exists.
    intent = "command";
    await step(true);
  }

  /** Reads the matched meta once, and acts on it. `isDirect` is for the user's own command, which deserves an answer. */
  async function step(isDirect = false): Promise<void> {
    if (signal.aborted || dialog) return;
    let meta: Meta | undefined;
    try {
      meta = readMatched();
    } catch (error) {
      report(error, isDirect);
      return wait();
    }
    const acting = intent;
    try {
      const outcome = meta && reconciler.reconcile(meta, acting);
      if (outcome?.decision === "wait") {
        if (isDirect) ctx.ui.notify("Claudian has no final title yet. It syncs as soon as there is one.", "info");
        return wait();
      }
      stopWatching();
      intent = "automatic";
      if (!meta && isDirect) {
        ctx.ui.notify(terminalLine(`No Claudian conversation in "${vault}" uses this session.`), "info");
      }
      if (meta && outcome?.decision === "ask") await ask(outcome.name, meta.title);
    } catch (error) {
      stopWatching();
      intent = "automatic";
      report(error, acting !== "automatic");
    }
  }

  /** Searches one at a time, and never once there is a match. */
  async function search(): Promise<void> {
    searching = searching.catch(() => {}).then(() => link.path || signal.aborted ? undefined : link.search());
    await searching;
    if (link.path) searchRetries?.stop();
  }

  function keepSearching(delays: readonly number[]): void {
    searchRetries?.stop();
    searchRetries = startRetryChain(
      delays,
      guard(log, async (isLast: boolean) => {
        await search();
        if (link.path) await step();
        else if (isLast) log(hasRun ? "latched as not Claudian's" : "no match; will look again after the first run");
      }),
    );
  }

  signal.addEventListener("abort", () => {
    searchRetries?.stop();
    stopWatching();
    dialog?.abort();
  });

  return async (trigger) => {
    if (signal.aborted) return;
    const isFirstRun = trigger === "run" && !hasRun;
    hasRun ||= isFirstRun;
    if (trigger === "rename" || trigger === "command") {
      dialog?.abort();
      dialog = undefined;
      intent = trigger;
    }
    if (!link.path && (trigger !== "run" || isFirstRun)) {
      if (trigger === "start" || trigger === "run") keepSearching(SEARCH_DELAYS_MS[trigger]);
      await search();
    }
    const stepping = step(trigger === "command");
    // A dialog must hold up nothing but the command that asked for it.
    if (trigger === "command") await stepping;
    else stepping.catch((error) => log(errorMessage(error)));
  };
}
