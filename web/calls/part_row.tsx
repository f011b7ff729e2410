import type { JSX } from "preact";
import { formatCounted } from "../../features/_shared/format_figures.ts";
import type { PartGroup } from "../../features/trace/server/call_parts.ts";
import { formatShort } from "../lib/format.ts";
import type { AskQuery } from "../session/ask.ts";
import { Fold } from "../ui/fold.tsx";
import { ValueView } from "./value_view.tsx";

/** A section, tool or message of a call, which loads when it is opened. It stays open from call to call. */
export function PartRow({ source, group, index }: { source: AskQuery; group: PartGroup; index: number }): JSX.Element {
  const { kind, title, preview, size } = group.parts[index];
  const path = JSON.stringify(group.single ? group.path : [...group.path, index]);
  // As in Changes and Find, numbers start after the system prompt.
  const first = group.parts.findIndex((part) => part.kind !== "system");
  const heading = (
    <>
      {(group.shape === "message" || group.shape === "provider") && !group.single && (
        <span class="part-index">{first >= 0 && index >= first && index - first + 1}</span>
      )}
      <b>{title}</b>
      <span class="fold-note">{preview}</span>
      <span class="part-size" title={formatCounted(size, "character")}>{formatShort(size)}</span>
    </>
  );
  return (
    <Fold id={`${source.document} ${path}`} class={`part kind-${kind}`} title={heading}>
      <ValueView source={{ ...source, path }} shape={group.shape} />
    </Fold>
  );
}
