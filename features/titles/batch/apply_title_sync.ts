import { statSync } from "node:fs";
import { basename } from "node:path";
import { errorMessage } from "../../_shared/error_message.ts";
import { createPacer } from "../../_shared/pacer.ts";
import { matchStrength, realPath } from "../claudian/match_session.ts";
import { deviceFolders, findCopies, type MetaCopies } from "../claudian/meta_copies.ts";
import { readConversation, whenWhole } from "../claudian/read_conversation.ts";
import { type Meta, META_SUFFIX } from "../claudian/read_meta.ts";
import { decide } from "../decide.ts";
import { appendName, NAME_CHANGED } from "../pi/append_name.ts";
import { readNameState } from "../pi/read_name_state.ts";
import { asName } from "../title_text.ts";
import { isChange } from "./is_change.ts";
import type { ApplyTitleSyncOptions, TitleSyncItem, TitleSyncPlan } from "./types.ts";

/** Makes one planned change, if nothing that it rests on has changed. Otherwise gives the reason. */
async function applyItem(
  vault: string,
  item: TitleSyncItem,
  copies: MetaCopies,
  { openSession }: ApplyTitleSyncOptions,
): Promise<string | undefined> {
  const { status, title, name } = item;
  const session = item.session!;
  const isStillWanted = (bytes: number): boolean => {
    // Session files only grow, so one of the same size has the same name.
    if (bytes === session.bytes) return true;
    const state = readNameState(session.file, title);
    return state.name === name && decide({ ...state, title, generating: false, trigger: "batch" }) === status;
  };
  const isAsPlanned = (meta: Meta | undefined): meta is Meta =>
    meta?.title === title && !meta.generating && matchStrength(meta, session) > 0;

  // Its JSON editor takes longer to load than a small vault takes to sync.
  const writer = status === "to-claudian" ? await import("../claudian/write_title.ts") : undefined;
  let meta = await whenWhole(copies, () => readConversation(vault, copies));
  const isOpen = openSession !== undefined && realPath(openSession.file) === session.file;
  if (writer || isOpen) {
    if (!isStillWanted(statSync(session.file).size)) return NAME_CHANGED;
    meta = readConversation(vault, copies);
  }
  if (!isAsPlanned(meta)) return "its conversation changed after the plan was made";
  if (writer) writer.writeTitle(meta, name);
  else if (isOpen) openSession.setName(asName(title));
  else return appendName(session.file, asName(title), isStillWanted);
}

/**
 * Makes the `to-pi` and `to-claudian` changes of a plan, and gives the plan as it turned out. Each change is checked again
 * first: one that no longer holds becomes `skipped`, one that cannot be written becomes `failed`, and the rest go on.
 * Needs what {@linkcode planTitleSync} needs, and write permission for the session files and `.claudian/sessions`.
 *
 * @example
 * ```ts
 * import { applyTitleSync, planTitleSync } from "@pi-logbook/pi-logbook/titles";
 *
 * const { items } = await applyTitleSync(await planTitleSync("."));
 * console.log(items.filter(({ status }) => status === "to-pi").length, "sessions named");
 * ```
 */
export async function applyTitleSync(plan: TitleSyncPlan, options: ApplyTitleSyncOptions = {}): Promise<TitleSyncPlan> {
  const items = plan.items.map((item) => ({ ...item }));
  const changes = items.filter(isChange);
  const devices = deviceFolders(plan.vault);
  const pace = createPacer(options.signal);
  for (const [index, item] of changes.entries()) {
    await pace();
    const action = `Cannot sync "${item.session?.file}"`;
    try {
      const copies = findCopies(plan.vault, basename(item.metaFile, META_SUFFIX), devices);
      const refusal = await applyItem(plan.vault, item, copies, options);
      if (refusal) Object.assign(item, { status: "skipped", reason: `${action}: ${refusal}` });
    } catch (error) {
      const message = errorMessage(error);
      Object.assign(item, {
        status: "failed",
        reason: message.startsWith("Cannot ") ? message : `${action}: ${message}`,
      });
    }
    options.onProgress?.(index + 1, changes.length);
  }
  return { vault: plan.vault, items };
}
