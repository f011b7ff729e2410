import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { createPacer } from "../../_shared/pacer.ts";
import { quotedWord } from "../../sessions/byte_pattern.ts";
import { createFileSource } from "../../sessions/file_source.ts";
import { NEWLINE } from "../../sessions/line_reader.ts";
import { visitMatchingLines } from "../../sessions/matching_lines.ts";
import { parseOrSkip } from "../../sessions/parse_line.ts";
import { isTraceLive, leaseFiles } from "../store/trace_liveness.ts";
import { traceFileName } from "../store/trace_paths.ts";

const HEADER_BYTES = 16 * 1024;
const LISTING_LIFE_MS = 20;
const FROM_TRACE_VIEWER = "pi-trace-viewer wrote to it";
const FOREIGN_LINE = quotedWord("schemaVersion");

/** A file that is wholly ours and not in use, or the reason why it must stay. */
export type Verdict = { sessionId: string; sessionFile?: string; leases: string[] } | { reason: string };

async function holdsForeignRecords(file: string, pace: () => Promise<void>): Promise<boolean> {
  let found = false;
  await visitMatchingLines(file, FOREIGN_LINE, pace, ({ record }) => !(found = "schemaVersion" in record));
  return found;
}

/** Creates the one test of whether a file may be removed. */
export function createTraceInspector(): (file: string) => Promise<Verdict> {
  const pace = createPacer();
  let listing = { folder: "", at: 0, hidden: [] as string[] };

  /** Looking for leases lists the folder, which for each of thousands of traces would take quadratic time. */
  function mayHaveLease(file: string): boolean {
    const folder = dirname(file);
    if (listing.folder !== folder || performance.now() - listing.at > LISTING_LIFE_MS) {
      listing = { folder, hidden: readdirSync(folder).filter((name) => name.startsWith(".")), at: performance.now() };
    }
    return listing.hidden.some((name) => name.endsWith(basename(file, ".jsonl")));
  }

  return async (file) => {
    const stats = lstatSync(file);
    if (stats.isSymbolicLink() || lstatSync(dirname(file)).isSymbolicLink()) return { reason: "it is behind a link" };
    if (!stats.isFile()) return { reason: "it is not a file" };
    const start = createFileSource(file).read(0, HEADER_BYTES);
    const header = parseOrSkip(start.includes(NEWLINE) ? start.subarray(0, start.indexOf(NEWLINE)) : start) ?? {};
    const { type, sessionId, sessionFile } = header;
    if (type === "session") return { reason: "it is a Pi session" };
    if (type === "trace_header") return { reason: FROM_TRACE_VIEWER };
    if (type !== "trace" || typeof sessionId !== "string") return { reason: "it is not a pi-logbook trace" };
    if (basename(file) !== traceFileName(sessionId)) return { reason: "it was copied or renamed" };
    if (await holdsForeignRecords(file, pace)) return { reason: FROM_TRACE_VIEWER };
    const leases = mayHaveLease(file) ? leaseFiles(file) : [];
    if (leases.length > 0 && isTraceLive(file)) return { reason: "a running Pi may have it open" };
    return { sessionId, sessionFile: typeof sessionFile === "string" ? sessionFile : undefined, leases };
  };
}
