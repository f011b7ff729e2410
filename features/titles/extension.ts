import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { guard } from "../_shared/guard.ts";
import { findVault, requireVault } from "./claudian/find_vault.ts";
import type { Trigger } from "./live/live_sync.ts";
import type { OpenSession } from "./live/open_session.ts";
import { log } from "./titles_log.ts";

/** Syncs Pi's session name with Claudian's conversation title. Outside a vault it loads nothing more. */
export default function titles(pi: ExtensionAPI): void {
  let lifetime = new AbortController();
  let live: Promise<(trigger: Trigger) => Promise<void>> | undefined;

  async function sync(trigger: Trigger, ctx: ExtensionContext): Promise<void> {
    if (!live) {
      const file = ctx.sessionManager.getSessionFile();
      if (!file && trigger === "command") throw new Error("Cannot sync the title: this session is not saved to a file");
      const vault = file && (trigger === "command" ? requireVault(ctx.cwd) : findVault(ctx.cwd));
      if (!file || !vault) return log(file ? `no vault at or above ${ctx.cwd}` : "no session file");
      const session = { pi, ctx, signal: lifetime.signal };
      const identity = { id: ctx.sessionManager.getSessionId(), file };
      live = import("./live/live_sync.ts").then(({ createLiveSync }) => createLiveSync(session, vault, identity));
    }
    await (await live)(trigger);
  }

  function addCommand(
    name: string,
    description: string,
    run: (session: OpenSession, args: string) => Promise<void>,
  ): void {
    pi.registerCommand(name, {
      description,
      async handler(args, ctx) {
        const session = { pi, ctx, signal: lifetime.signal };
        const { runCommand } = await import("./live/run_command.ts");
        await runCommand(session, () => run(session, args));
      },
    });
  }

  const syncQuietly = guard(log, sync);
  pi.on("session_start", (_event, ctx) => {
    if (lifetime.signal.aborted) lifetime = new AbortController();
    // Not awaited: Pi's start must not wait for a scan of the vault.
    syncQuietly("start", ctx);
  });
  pi.on("agent_settled", (_event, ctx) => syncQuietly("run", ctx));
  pi.on("session_info_changed", (_event, ctx) => syncQuietly("rename", ctx));
  pi.on("session_shutdown", () => {
    lifetime.abort();
    live = undefined;
  });

  addCommand("sync-title", "Sync this session's name with its Claudian title", ({ ctx }) => sync("command", ctx));
  addCommand("sync-title-all", "Fill empty Pi names and Claudian titles across this vault", async (session, args) => {
    const { syncAllInPi } = await import("./live/sync_all_in_pi.ts");
    await syncAllInPi(session, args);
  });
}
