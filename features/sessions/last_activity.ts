import { isRecord } from "../_shared/is_record.ts";
import { entriesFromEnd } from "./entries_from_end.ts";
import { entryTime } from "./entry_time.ts";

/** When a prompt or an answer was made, in epoch milliseconds. As in Pi's own list, no other entry is activity. */
function activityTime(entry: Record<string, unknown>): number | undefined {
  const { type, message } = entry;
  if (type !== "message" || !isRecord(message)) return undefined;
  if (message.role !== "user" && message.role !== "assistant") return undefined;
  return entryTime(message) || entryTime(entry) || undefined;
}

/** The time of a session file's last prompt or answer, read from its end. */
export function lastActivity(file: string): number | undefined {
  for (const entry of entriesFromEnd(file, '"role"')) {
    const time = activityTime(entry);
    if (time !== undefined) return time;
  }
}
