import { isRecord } from "../_shared/is_record.ts";

/** The `customType` of the entries that hold recaps. */
export const RECAP_ENTRY_TYPE = "session-synopsis-state";

/** The recap that an entry holds, if it holds one. */
export function storedRecap({ type, customType, data }: Record<string, unknown>): string | undefined {
  if (type !== "custom" || customType !== RECAP_ENTRY_TYPE || !isRecord(data)) return undefined;
  return typeof data.synopsis === "string" && data.synopsis.trim() !== "" ? data.synopsis : undefined;
}
