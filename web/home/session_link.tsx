import type { JSX } from "preact";
import { formatCost, formatCounted } from "../../features/_shared/format_figures.ts";
import { lastPathPart } from "../../features/_shared/last_path_part.ts";
import type { SessionRow } from "../../features/trace/server/session_list.ts";
import { formatAgo, formatMoment } from "../lib/format.ts";
import { sessionHref } from "../lib/route.ts";

/** A session's row on the home page. */
export function SessionLink(
  { row, selected, onOpen }: { row: SessionRow; selected: boolean; onOpen(key: string): void },
): JSX.Element {
  const about = row.recap ?? (row.name && row.firstPrompt);
  return (
    <a
      class="home-row"
      href={sessionHref(row.key)}
      tabIndex={-1}
      aria-current={selected}
      onClick={() => onOpen(row.key)}
    >
      <div class="home-name">
        <div>
          <strong>{row.name ?? row.firstPrompt ?? "Untitled session"}</strong>
          {row.live && <span class="session-state live">Live</span>}
        </div>
        {about && <p title={about}>{about}</p>}
      </div>
      <span title={row.project}>{lastPathPart(row.project ?? "")}</span>
      <span class="figure">{formatCounted(row.calls, "call")}</span>
      <span class="figure">{formatCost(row.cost)}</span>
      <span class="figure" title={formatMoment(row.lastActivity)}>
        {row.lastActivity > 0 && formatAgo(row.lastActivity)}
      </span>
    </a>
  );
}
