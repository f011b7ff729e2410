import { existsSync } from "node:fs";
import type { Meta } from "../claudian/read_meta.ts";
import { writeTitle } from "../claudian/write_title.ts";
import { decide, type Decision } from "../decide.ts";
import { readNameState } from "../pi/read_name_state.ts";
import { asName, isSameText, quoted, RELOAD_ADVICE } from "../title_text.ts";
import { log } from "../titles_log.ts";
import type { Choice } from "./ask_direction.ts";
import { NOT_AT_END, type OpenSession, remember, setSyncedName } from "./open_session.ts";

/** What set a sync off. A command also wants to hear when there was nothing to do. */
export type Intent = "automatic" | "rename" | "command";

/** Acts on the decision table for the open session. */
export interface Reconciler {
  /** Decides, and does all that needs neither waiting nor asking. */
  reconcile(meta: Meta, intent: Intent): { decision: Decision; name: string };
  /** Carries out the user's answer about `name` and the meta's title. */
  carryOut(choice: Choice, meta: Meta, name: string): void;
}

export function createReconciler(session: OpenSession, file: string): Reconciler {
  const { pi, ctx } = session;
  // A pair that needs nothing more, so that a turn need not read the session file.
  let settled: { name: string; title: string; decision: Decision } | undefined;

  function toClaudian(meta: Meta, name: string): void {
    writeTitle(meta, name);
    settled = undefined;
    remember(session, { event: "pushed", name, title: meta.title });
    ctx.ui.notify(`Saved ${quoted(name)} as Claudian's title. ${RELOAD_ADVICE}`, "info");
  }

  function toPi(title: string, announce: boolean): void {
    setSyncedName(session, asName(title));
    settled = undefined;
    if (announce) ctx.ui.notify(`Named the session ${quoted(title)}, from Claudian.`, "info");
  }

  function tellOnce(name: string, title: string, isReverted: boolean): void {
    if (!ctx.hasUI) return;
    ctx.ui.notify(
      isReverted
        ? `Claudian saved its old title again, so Pi keeps ${
          quoted(name)
        }. Rename it in Claudian, or run /sync-title and reload the plugin.`
        : `Pi keeps its name ${quoted(name)}; Claudian's title is ${quoted(title)}. Run /sync-title to choose.`,
      "warning",
    );
    remember(session, { event: "told", name, title });
  }

  return {
    reconcile(meta, intent) {
      const { title, generating } = meta;
      const shown = pi.getSessionName() ?? "";
      if (!existsSync(file)) return { decision: "wait", name: shown };
      if (intent === "automatic" && !generating && settled?.name === shown && settled.title === title) return settled;
      // The file, not this Pi's memory, has the name that another Pi gave the session.
      const state = generating ? { name: shown, nameIsSynced: false } : readNameState(file, title);
      const { name } = state;
      const trigger = intent === "automatic" || !ctx.hasUI ? "automatic" : "user";
      const decision = decide({ ...state, title, generating, trigger });
      log(`name ${JSON.stringify(name)}, title ${JSON.stringify(title)}, ${intent}: ${decision}`);

      const batchNamedIt = decision === "in-sync" && state.nameIsSynced && !isSameText(shown, name);
      if (decision === "to-pi" || batchNamedIt) toPi(title, intent === "command");
      else if (decision === "to-claudian") toClaudian(meta, name);
      else if (decision !== "wait" && decision !== "ask") {
        settled = { name: shown, title, decision };
        if (decision === "conflict" || decision === "reverted") tellOnce(name, title, decision === "reverted");
        if (decision === "in-sync" && intent === "command") {
          ctx.ui.notify(`Pi and Claudian both have ${quoted(name)}.`, "info");
        }
      }
      return { decision, name };
    },
    carryOut(choice, meta, name) {
      if (choice === "to-claudian") return toClaudian(meta, name);
      if (choice === "to-pi") return toPi(meta.title, true);
      if (!remember(session, { event: "kept", name, title: meta.title })) {
        throw new Error(`Cannot keep both: ${NOT_AT_END}`);
      }
      ctx.ui.notify("Keeping both. Run /sync-title to choose again.", "info");
    },
  };
}
