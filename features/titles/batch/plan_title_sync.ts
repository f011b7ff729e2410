import { errorMessage } from "../../_shared/error_message.ts";
import { createPacer } from "../../_shared/pacer.ts";
import { endsLine } from "../../sessions/file_end.ts";
import { requireVault } from "../claudian/find_vault.ts";
import { type Claim, outranks } from "../claudian/match_session.ts";
import { copyPaths, listCopies } from "../claudian/meta_copies.ts";
import { readConversation, whenWhole } from "../claudian/read_conversation.ts";
import type { Meta } from "../claudian/read_meta.ts";
import { decide, type Decision } from "../decide.ts";
import { readNameState } from "../pi/read_name_state.ts";
import { appendRefusal } from "../pi/read_tail.ts";
import { log } from "../titles_log.ts";
import { createSessionLocator, type LocatedSession } from "./session_locator.ts";
import type { TitleSyncItem, TitleSyncOptions, TitleSyncPlan, TitleSyncStatus } from "./types.ts";

function statusOf(decision: Decision): TitleSyncStatus {
  if (decision === "ask" || decision === "reverted" || decision === "told") return "conflict";
  return decision === "wait" ? "waiting" : decision;
}

function withoutSession({ sessionFiles, sessionIds }: Meta): Partial<TitleSyncItem> {
  const reference = sessionFiles[0] ?? sessionIds[0];
  return reference ? { status: "missing", reason: `Cannot find the session "${reference}"` } : { status: "waiting" };
}

function withSession({ title, generating }: Meta, { file, source, header }: LocatedSession): Partial<TitleSyncItem> {
  const session = { id: header.id, file, bytes: source.size() };
  const state = readNameState(file, title);
  const status = statusOf(decide({ ...state, title, generating, trigger: "batch" }));
  const refusal = status === "to-pi" && appendRefusal(source, header, endsLine(source));
  const outcome = refusal ? { status: "skipped" as const, reason: `Cannot name "${file}": ${refusal}` } : { status };
  return { ...outcome, name: state.name, session };
}

/**
 * Works out what syncing a vault's Claudian titles and Pi session names would change, and writes nothing. `folder` is the
 * vault or a folder in it; without a vault the call rejects. A file that cannot be read becomes a `failed` item.
 * Needs read permission for the vault and Pi's folders, the `PI_*` variables and the home folder's name.
 *
 * @example
 * ```ts
 * import { planTitleSync } from "@pi-logbook/pi-logbook/titles";
 *
 * const { items } = await planTitleSync(".");
 * for (const { status, name, title } of items) console.log(status, name, title);
 * ```
 */
export async function planTitleSync(folder: string, options: TitleSyncOptions = {}): Promise<TitleSyncPlan> {
  const vault = requireVault(folder);
  const items: TitleSyncItem[] = [];
  const blank = (metaFile: string): TitleSyncItem => ({ status: "failed", metaFile, title: "", name: "" });
  const conversations = listCopies(vault, (path, reason) => items.push({ ...blank(path), reason }));
  const locate = createSessionLocator(vault);
  const claims = new Map<string, Claim & { item: TitleSyncItem }>();
  const pace = createPacer(options.signal);

  /** Lets only one conversation name a session: two would rename it back and forth on every run. */
  function claim(file: string, mine: Claim & { item: TitleSyncItem }): void {
    const rival = claims.get(file);
    const [winner, loser] = !rival || outranks(mine, rival) ? [mine, rival] : [rival, mine];
    claims.set(file, winner);
    if (!loser) return;
    loser.item.status = "skipped";
    loser.item.reason = `Cannot sync "${loser.item.metaFile}": its session belongs to "${winner.item.metaFile}"`;
  }

  for (const [index, copies] of conversations.entries()) {
    await pace();
    const item = blank(copyPaths(copies)[0]);
    try {
      const meta = await whenWhole(copies, () => readConversation(vault, copies));
      if (!meta) continue;
      Object.assign(item, { metaFile: meta.path, title: meta.title });
      const session = locate(meta);
      Object.assign(item, session ? withSession(meta, session) : withoutSession(meta));
      if (session) claim(session.file, { item, strength: session.strength, lastActivityAt: meta.lastActivityAt });
    } catch (error) {
      item.reason = errorMessage(error);
    } finally {
      options.onProgress?.(index + 1, conversations.length);
    }
    log(`${item.metaFile}: ${item.status} ${item.reason ?? item.session?.file ?? ""}`);
    items.push(item);
  }
  return { vault, items };
}
