import { createDebugLog, type DebugLog } from "../_shared/debug_log.ts";

/** The feature's debug log. Tag and variable are those that users of @pi-claudian/sync-title know. */
export const log: DebugLog = createDebugLog("pi-claudian", "PI_CLAUDIAN_DEBUG");
