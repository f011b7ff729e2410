import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { createDebugLog } from "../_shared/debug_log.ts";
import { guard } from "../_shared/guard.ts";
import type { Recapper } from "./pi/recapper.ts";

/** Keeps a one-line recap of the session above Pi's editor, and adds `/session-recap`. */
export default function recapExtension(pi: ExtensionAPI): void {
  const log = createDebugLog("recap");
  let session: ExtensionContext | undefined;
  let recapper: Recapper | undefined;

  /** Loads the feature when it first has work, so that a new session starts without it. */
  async function load(): Promise<Recapper | undefined> {
    if (recapper) return recapper;
    const { createRecapper } = await import("./pi/recapper.ts");
    return session && (recapper ??= createRecapper(pi, session, log));
  }

  function release(): void {
    const closing = recapper;
    session = recapper = undefined;
    closing?.close();
  }

  async function restore(ctx: ExtensionContext): Promise<void> {
    if (!ctx.hasUI) return;
    const hasHistory = ctx.sessionManager.getEntries().some(({ type }) => type === "message");
    if (hasHistory) (await load())?.restore();
  }

  pi.on(
    "session_start",
    guard(log, (_event, ctx) => {
      release();
      session = ctx;
      return restore(ctx);
    }),
  );
  pi.on("session_tree", guard(log, (_event, ctx) => restore(ctx)));
  // Another extension may take the input so that no run follows, which is why this only postpones.
  pi.on("input", guard(log, () => recapper?.postpone()));
  pi.on("agent_start", guard(log, () => recapper?.cancel()));
  pi.on("agent_settled", guard(log, async (_event, ctx) => (ctx.mode === "tui" ? await load() : recapper)?.schedule()));
  pi.on("session_shutdown", guard(log, release));

  pi.registerCommand("session-recap", {
    description: "Show or change the one-line recap: status, on, off, toggle, refresh, model, delay",
    async getArgumentCompletions(typed) {
      try {
        return (await import("./pi/completions.ts")).completeArguments(typed, session?.modelRegistry);
      } catch (error) {
        log(`cannot complete "${typed}": ${error}`);
        return null;
      }
    },
    async handler(args, ctx) {
      const [{ runCommand }, loaded] = await Promise.all([import("./commands.ts"), load()]);
      if (loaded) await runCommand(args, pi, ctx, loaded, log);
    },
  });
}
