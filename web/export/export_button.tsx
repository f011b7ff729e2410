import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../../features/_shared/error_message.ts";
import { formatBytes, formatCounted } from "../../features/_shared/format_figures.ts";
import { apiUrl } from "../lib/server_transport.ts";
import { useSession } from "../session/session_store.ts";
import { IconButton } from "../ui/icon_button.tsx";

const SAVE_WITHIN_MS = 60_000;

/** Has the browser save the export, and says what it saved. */
async function saveExport(session: string): Promise<string> {
  const response = await fetch(apiUrl("export", { session }));
  if (!response.ok) throw new Error((await response.json()).error);
  const page = await response.blob();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(page);
  link.download = response.headers.get("Content-Disposition")!.split('"')[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVE_WITHIN_MS);
  const masked = formatCounted(Number(response.headers.get("X-Masked")), "secret");
  const damaged = Number(response.headers.get("X-Damaged-Calls"));
  return `Exported ${link.download} (${formatBytes(page.size)}), ${masked} masked. ` +
    (damaged > 0 ? `The trace is damaged, so part of ${formatCounted(damaged, "call")} is missing. ` : "") +
    "Masking cannot catch every secret: read the page before you share it.";
}

/** Saves the session as one offline page, and reports how many secrets were masked. */
export function ExportButton(): JSX.Element {
  const { id } = useSession();
  const [report, setReport] = useState<{ text: string; busy?: boolean; failed?: boolean }>();

  function start(): void {
    if (report?.busy) return;
    setReport({ text: "Exporting…", busy: true });
    saveExport(id).then(
      (text) => setReport({ text }),
      (error) => setReport({ text: `Cannot export: ${errorMessage(error)}`, failed: true }),
    );
  }

  return (
    <>
      <IconButton icon="share" label="Export as one offline page, with secrets masked" onClick={start} />
      {report && (
        <div class={`export-report ${report.failed ? "failed" : ""}`}>
          <p role={report.failed ? "alert" : "status"}>{report.text}</p>
          {!report.busy && <IconButton icon="close" label="Dismiss" onClick={() => setReport(undefined)} />}
        </div>
      )}
    </>
  );
}
