import { type ByteSource, createMemorySource } from "../../sessions/byte_source.ts";
import { NEWLINE } from "../../sessions/line_reader.ts";
import { parseHeader } from "../../sessions/parse_header.ts";
import { parseTrace } from "../store/parse_trace.ts";
import type { LiveActivity } from "./live_activity.ts";
import { type SessionUpdate, sessionUpdate } from "./session_update.ts";

// A smaller session is read whole in about the time that a second request takes.
const LONG_BYTES = 1_000_000;
const END_BYTES = 200_000;

/**
 * The end of a long session, for the page to show while all of it is read. Its cursor fits no session, so the next
 * update starts afresh. Gives `undefined` when the session is short, or its end cannot stand alone.
 */
export function sessionGlance(source: ByteSource, activity?: LiveActivity): SessionUpdate | undefined {
  const size = source.size();
  if (size < LONG_BYTES) return undefined;
  const header = parseHeader(source);
  const end = source.read(size - END_BYTES, END_BYTES);
  const lineBreak = end.indexOf(NEWLINE);
  // Format 1 knows an entry only by its place in the file.
  if (header.version < 2 || lineBreak < 0) return undefined;
  const firstLine = JSON.stringify({ ...header, type: "session" });
  const lines = createMemorySource(source.name, new TextEncoder().encode(firstLine));
  lines.append(end.subarray(lineBreak));
  const update = sessionUpdate(parseTrace({ session: lines, traces: [] }), undefined, activity);
  const { leafId } = update.info;
  if (leafId === null || (activity?.leafId !== undefined && activity.leafId !== leafId)) return undefined;
  return {
    ...update,
    info: { ...update.info, partial: true, skipped: { count: 0, session: [], trace: [] } },
    // The page keeps a body for good, and one whose parent was cut off is not as the file has it.
    bodies: update.bodies.filter(({ value }) => value.parentId !== null),
  };
}
