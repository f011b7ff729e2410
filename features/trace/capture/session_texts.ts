import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { DebugLog } from "../../_shared/debug_log.ts";
import { guard } from "../../_shared/guard.ts";
import { LARGE_TEXT, type ShareText } from "../store/imprint.ts";
import { checkDepth } from "../store/json_view.ts";

const SAMPLES = 8;

type Session = Pick<ExtensionContext["sessionManager"], "getLeafId" | "getEntry">;

// As a key of its own, each copy of a text would be read whole to hash it.
function fingerprint(text: string): number {
  let mixed = text.length;
  for (let sample = 0; sample < SAMPLES; sample++) {
    mixed = (Math.imul(mixed, 31) + text.charCodeAt(Math.floor(text.length * (sample + 0.5) / SAMPLES))) | 0;
  }
  return mixed;
}

/**
 * Finds the large texts and images that Pi's session keeps anyway. Each request brings new copies of them, and
 * remembering those would hold the whole history in memory twice more.
 */
export function createSessionTexts(session: Session, log: DebugLog): ShareText {
  const texts = new Map<number, string>();
  const readIds = new Set<string>();

  function note(value: unknown, depth: number): void {
    checkDepth(depth);
    if (typeof value === "string" && value.length >= LARGE_TEXT) texts.set(fingerprint(value), value);
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
    for (const child of Object.values(value)) note(child, depth + 1);
  }

  const readNewEntries = guard(log, () => {
    for (let id = session.getLeafId(); id && !readIds.has(id);) {
      readIds.add(id);
      const entry = session.getEntry(id);
      const { content, details } = (entry?.type === "message" ? entry.message : entry ?? {}) as Record<string, unknown>;
      note([content, details], 0);
      id = entry?.parentId ?? null;
    }
  });

  return (text) => {
    readNewEntries();
    const kept = texts.get(fingerprint(text));
    return kept === text ? kept : text;
  };
}
