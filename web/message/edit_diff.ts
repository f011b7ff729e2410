import { diffLines } from "diff";
import { isRecord } from "../../features/_shared/is_record.ts";
import { asText } from "../../features/_shared/stored_text.ts";
import type { Message } from "../../features/sessions/types.ts";

function replacementDiff(edit: unknown): string[] {
  if (!isRecord(edit)) return [];
  const [before, after] = [asText(edit.oldText), asText(edit.newText)];
  if (!before && !after) return [];
  const changes = diffLines(`${before}\n`, `${after}\n`, { maxEditLength: 500 }) ??
    [{ value: `${before}\n`, removed: true, added: false }, { value: `${after}\n`, removed: false, added: true }];
  return changes.flatMap(({ value, added, removed }) =>
    value.slice(0, -1).split("\n").map((line) => `${added ? "+" : removed ? "-" : " "} ${line}`)
  );
}

/**
 * An edit in the form of Pi's own diff, where each line is a sign, a line number if known, a space and the text.
 * Without Pi's diff in the result, it is made from the arguments.
 */
export function editDiff(given: Record<string, unknown>, result: Message | undefined): string {
  const stored = isRecord(result?.details) ? asText(result.details.diff) : "";
  // The server cuts a very long text with an ellipsis.
  if (stored && !stored.endsWith("…")) return stored;
  const edits: unknown[] = Array.isArray(given.edits) ? given.edits : [given];
  return edits.map((edit) => replacementDiff(edit).join("\n")).filter(Boolean).join("\n  ...\n");
}
