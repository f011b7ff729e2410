import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { isRecord } from "../../_shared/is_record.ts";
import { mergeSettings, parseSettings, type RecapSettings } from "../settings.ts";
import { readSettingsFile, settingsPath, updateSettingsFile } from "../settings_file.ts";
import { BEHIND, isBehind } from "./is_behind.ts";

const SETTINGS_ENTRY_TYPE = "session-synopsis-settings";
// The settings entry cannot carry this: it says `enabled` after any change, and forks inherit it.
const RPC_ENTRY_TYPE = "pi-logbook-recap-rpc";

/** The settings in force for one session. */
export interface SettingsState extends RecapSettings {
  /** Whether this session refreshes by itself. */
  automatic: boolean;
  /** Why the file could not be read. */
  problem?: string;
  /** The file is broken and may well say "off", and the session does not say otherwise. */
  uncertain: boolean;
}

/** One session's settings: its own newest entry, over the file. */
export interface SessionSettings {
  /** Reads the file afresh, so that a change from another Pi or an editor counts at once. */
  read(): SettingsState;
  /**
   * Applies a change and saves it in the session and the file. Gives a warning when the session cannot take it, and
   * throws, with the change in force, when the file cannot.
   */
  change(change: Partial<RecapSettings>): string | undefined;
}

/** Creates the {@linkcode SessionSettings} of the session in `ctx`. */
export function createSessionSettings(pi: ExtensionAPI, ctx: ExtensionContext): SessionSettings {
  const sessionId = ctx.sessionManager.getSessionId();
  let own: Partial<RecapSettings> | undefined;
  let askedOverRpc = false;
  // Every branch counts: going back with /tree must not undo an "off".
  for (const entry of ctx.sessionManager.getEntries()) {
    if (entry.type !== "custom" || !isRecord(entry.data)) continue;
    if (entry.customType === SETTINGS_ENTRY_TYPE) own = parseSettings(entry.data).values;
    if (entry.customType === RPC_ENTRY_TYPE && entry.data.sessionId === sessionId) askedOverRpc = true;
  }

  function read(): SettingsState {
    const file = readSettingsFile(settingsPath());
    const settings = mergeSettings(file.settings, own ?? {});
    const automatic = settings.enabled && (ctx.mode === "tui" || ctx.mode === "rpc" && askedOverRpc);
    return {
      ...settings,
      automatic,
      problem: file.problem,
      uncertain: file.problem !== undefined && own?.enabled === undefined,
    };
  }

  return {
    read,
    change(change) {
      const before = read();
      // Defaults that stand in for a broken file must not become the session's own choice.
      own = before.problem ? { ...own, ...change } : mergeSettings(before, change);
      const isFirstAsk = change.enabled === true && ctx.mode === "rpc" && !askedOverRpc;
      askedOverRpc ||= isFirstAsk;
      const behind = isBehind(ctx);
      if (!behind) pi.appendEntry(SETTINGS_ENTRY_TYPE, own);
      if (!behind && isFirstAsk) pi.appendEntry(RPC_ENTRY_TYPE, { sessionId });
      updateSettingsFile(settingsPath(), change);
      return behind ? `Only the settings file has it: ${BEHIND}` : undefined;
    },
  };
}
