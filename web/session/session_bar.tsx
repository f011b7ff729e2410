import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { formatCost, formatCounted } from "../../features/_shared/format_figures.ts";
import { lastPathPart } from "../../features/_shared/last_path_part.ts";
import { ExportButton } from "../export/export_button.tsx";
import { useTransport } from "../lib/transport.ts";
import { CopyButton } from "../ui/copy_button.tsx";
import { Icon } from "../ui/icon.tsx";
import { TopBar } from "../ui/top_bar.tsx";
import { useSession } from "./session_store.ts";

/** The top bar of a session: its name, state and totals, the links to its tabs, and what can be saved. */
export function SessionBar({ children }: { children: ComponentChildren }): JSX.Element {
  const session = useSession();
  const transport = useTransport();
  const info = session.info.value;
  const firstPrompt = session.nodes.value.find(({ kind, text }) => kind === "user" && text)?.text;
  const title = !info || info.partial ? undefined : info.name ?? firstPrompt ?? "Untitled session";
  useEffect(() => void (document.title = title ? `${title} · pi-logbook` : "pi-logbook"), [title]);
  const state = session.failure.value ? "Disconnected" : info?.running ? "Running" : info?.live ? "Live" : undefined;
  return (
    <TopBar>
      <div class="session-title">
        {info?.header.cwd && (
          <span class="session-project" title={info.header.cwd}>{lastPathPart(info.header.cwd)}</span>
        )}
        <h1 title={title}>{title}</h1>
        {info && state && <span class={`session-state ${state.toLowerCase()}`} role="status">{state}</span>}
      </div>
      <nav class="segments" aria-label="Views">{children}</nav>
      <div class="session-totals">
        {session.callsLoaded.value &&
          `${formatCounted(session.calls.value.length, "call")} · ${formatCost(info!.cost)}`}
      </div>
      <code class="session-id muted" title={`Session ${session.id}`}>{session.id}</code>
      <CopyButton label={`Copy the session id, ${session.id}`} text={() => session.id} />
      <a
        class="icon-button"
        href={transport.downloadUrl(session.id)}
        download={`${session.id}.jsonl`}
        title="Download the session as JSONL"
        aria-label="Download the session as JSONL"
      >
        <Icon name="download" />
      </a>
      {transport.onlySession === undefined && <ExportButton />}
    </TopBar>
  );
}
