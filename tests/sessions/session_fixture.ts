import * as fc from "fast-check";
import { createMemorySource } from "../../features/sessions/byte_source.ts";
import { parseSession } from "../../features/sessions/parse_session.ts";

export type Row = Record<string, unknown>;

export const START = Date.UTC(2026, 0, 1);
export const encode = (text: string) => new TextEncoder().encode(text);
export const jsonl = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
export const parseText = (text: string) => parseSession(createMemorySource("s.jsonl", encode(text)));

export const header = (fields: Row = {}) => ({
  type: "session",
  version: 3,
  id: "s1",
  timestamp: new Date(START).toISOString(),
  cwd: "/project",
  ...fields,
});
export const usage = (total: number) => ({ input: 1, output: 1, cacheRead: 0, cacheWrite: 0, cost: { total } });
export const message = (role: string, text: string, fields: Row = {}) => ({
  type: "message",
  message: { role, content: [{ type: "text", text }], ...fields },
});
export const recap = (synopsis: string) => ({
  type: "custom",
  customType: "session-synopsis-state",
  data: { schemaVersion: 1, synopsis },
});

/** Gives entries ids e1, e2 and so on, a second apart, each the child of the one before unless it names a parent. */
export function chain(entries: Row[], start = START): Row[] {
  return entries.map(({ type, ...fields }, index) => ({
    type,
    id: `e${index + 1}`,
    parentId: index === 0 ? null : `e${index}`,
    timestamp: new Date(start + (index + 1) * 1000).toISOString(),
    ...fields,
  }));
}

export const sessionText = (entries: Row[], fields: Row = {}) => jsonl([header(fields), ...chain(entries)]);

/** Each makes an entry from a text, and from the place of some earlier entry (0 is none). */
const ENTRY_MAKERS: ((text: string, earlier: number, own: number) => Row)[] = [
  (text) => message("user", text),
  (text) => ({ type: "message", message: { role: "user", content: text } }),
  (text, earlier) => message("assistant", text, { usage: usage(earlier / 8) }),
  (text) => message("toolResult", text),
  (text) => message("toolResult", text, { usage: usage(0.5) }),
  (text) => message("system", text),
  (_, earlier) => ({ type: "message", message: { role: ["system", "user", "assistant", "custom"][earlier % 4] } }),
  (text) => ({ type: "message", message: { role: "bashExecution", command: "ls", output: text } }),
  (text) => message("hookMessage", text),
  (text) => ({ type: "custom_message", customType: "note", content: text, display: true }),
  () => ({ type: "custom_message", customType: "empty" }),
  (summary, earlier) => ({ type: "branch_summary", summary, fromId: "root", usage: usage(earlier) }),
  (summary, earlier) => ({ type: "compaction", summary, firstKeptEntryId: `e${earlier}`, tokensBefore: 9 }),
  (summary, earlier) => ({
    type: "compaction",
    summary,
    firstKeptEntryId: `e${earlier}`,
    systemMessage: { role: "system", content: summary },
    usage: usage(2),
  }),
  (summary, _, own) => ({ type: "compaction", summary, firstKeptEntryId: `e${own}` }),
  (_, earlier) => ({ type: "context_edit", targetId: `e${earlier}`, replacement: null }),
  (content, earlier) => ({ type: "context_edit", targetId: `e${earlier}`, replacement: { content } }),
  (text, earlier) => ({
    type: "context_edit",
    targetId: `e${earlier}`,
    replacement: { content: [{ type: "text", text }] },
  }),
  (name) => ({ type: "session_info", name }),
  (label, earlier) => ({ type: "label", targetId: `e${earlier}`, label }),
  () => ({ type: "usage", kind: "cache_warm", usage: usage(0.25) }),
  () => ({ type: "usage", kind: "session-recap", usage: usage(0.25) }),
  (text) => recap(text),
  () => ({ type: "from_a_later_pi" }),
];

function inFormatOne({ id: _id, parentId: _parentId, firstKeptEntryId, ...entry }: Row): Row {
  return firstKeptEntryId ? { ...entry, firstKeptEntryIndex: Number(String(firstKeptEntryId).slice(1)) } : entry;
}

/** The rows of a session in any format, with branches, compactions and context edits. */
export function sessionRows(text: fc.Arbitrary<string> = fc.string({ unit: "grapheme", maxLength: 6 })) {
  const step = fc.record({
    make: fc.constantFrom(...ENTRY_MAKERS),
    text,
    back: fc.nat(6),
    jump: fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, fc.nat(12)),
  });
  return fc.tuple(fc.constantFrom(1, 2, 3, 3), fc.array(step, { maxLength: 40, size: "max" })).map(
    ([version, steps]): Row[] => {
      const entries = chain(steps.map(({ make, text, back, jump }, index) => ({
        ...make(text, Math.max(0, index - back), index + 1),
        parentId: index - jump > 0 ? `e${index - jump}` : null,
      })));
      const rows = [header({ version: version === 1 ? undefined : version }), ...entries];
      const text = jsonl(rows.map((row, index) => version === 1 && index > 0 ? inFormatOne(row) : row));
      // Only the formats before 3 have this role.
      return (version === 3 ? text.replaceAll("hookMessage", "custom") : text).trim().split("\n").map((line) =>
        JSON.parse(line)
      );
    },
  );
}

/** `bytes` in pieces, cut at the given places. */
export function cutAt(bytes: Uint8Array, cuts: number[]): Uint8Array[] {
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}
