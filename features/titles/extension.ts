import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { clearTimeout, setTimeout } from "node:timers";
import { guard } from "../_shared/guard.ts";
import { findVault, requireVault } from "./claudian/find_vault.ts";
import type { Trigger } from "./live/live_sync.ts";
import type { OpenSession } from "./live/open_session.ts";
import { log } from "./titles_log.ts";

// Loading the sync and scanning the vault wait until Pi has drawn its screen or answered its client.
const START_DELAY_MS = 100;

/** The vault in which this session can be synced. Without one, a command throws the reason and other triggers log it. */
function vaultFor(trigger: Trigger, ctx: ExtensionContext): string | undefined {
  const isSaved = Boolean(ctx.sessionManager.getSessionFile());
  if (trigger === "command") {
    if (!isSaved) throw new Error("Cannot sync the title: this session is not saved to a file");
    return requireVault(ctx.cwd);
  }
  const vault = isSaved ? findVault(ctx.cwd) : undefined;
  if (!vault) log(isSaved ? `no vault at or above ${ctx.cwd}` : "no session file");
  return vault;
}

/** Syncs Pi's session name with Claudian's conversation title. Outside a vault it loads nothing more. */
export default function titles(pi: ExtensionAPI): void {
  let lifetime = new AbortController();
  let starting: NodeJS.Timeout | undefined;
  let live: Promise<(trigger: Trigger) => Promise<void>> | undefined;

  async function sync(trigger: Trigger, ctx: ExtensionContext): Promise<void> {
    if (!live) {
      const vault = vaultFor(trigger, ctx);
      if (!vault) return;
      const session = { pi, ctx, signal: lifetime.signal };
      const identity = { id: ctx.sessionManager.getSessionId(), file: ctx.sessionManager.getSessionFile()! };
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
  pi.on(
    "session_start",
    guard(log, (_event, ctx: ExtensionContext) => {
      if (lifetime.signal.aborted) lifetime = new AbortController();
      if (vaultFor("start", ctx)) starting = setTimeout(() => syncQuietly("start", ctx), START_DELAY_MS).unref();
    }),
  );
  pi.on("agent_settled", (_event, ctx) => {
    clearTimeout(starting);
    return syncQuietly("run", ctx);
  });
  pi.on("session_info_changed", (_event, ctx) => syncQuietly("rename", ctx));
  pi.on("session_shutdown", () => {
    clearTimeout(starting);
    lifetime.abort();
    live = undefined;
  });

  addCommand("sync-title", "Sync this session's name with its Claudian title", ({ ctx }) => sync("command", ctx));
  addCommand("sync-title-all", "Fill empty Pi names and Claudian titles across this vault", async (session, args) => {
    const { syncAllInPi } = await import("./live/sync_all_in_pi.ts");
    await syncAllInPi(session, args);
  });
}
