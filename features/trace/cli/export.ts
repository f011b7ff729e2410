import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import process from "node:process";
import type { CliCommand, CliInput } from "../../_shared/cli_command.ts";
import { formatBytes, formatCounted } from "../../_shared/format_figures.ts";
import { printJson, printNote, printText } from "../../_shared/print.ts";
import { findSession } from "../../sessions/find_session.ts";
import { readHeader } from "../../sessions/read_header.ts";
import { exportFileName } from "../export/export_file_name.ts";
import { exportSession } from "../export/export_session.ts";
import { writeExport } from "../export/write_export.ts";
import { openTrace } from "./open_trace.ts";

/** The file to write, or `undefined` for stdout. */
function outputOf({ positionals: [session], values: { output } }: CliInput): string | undefined {
  if (typeof output === "string") return output === "-" ? undefined : resolve(output);
  return resolve(exportFileName(readHeader(findSession(session)).id));
}

/** `pi-logbook export`. */
export const command: CliCommand = {
  usage: "SESSION [-o FILE.html] [--json]",
  help: `The page runs the viewer with no server or network, and holds every branch and call of the session.
Masking knows your configured keys, credential fields and common token shapes. Read the page before you share it.

  -o, --output FILE  Where to write, or - for stdout. By default pi-session-<id>.html in the current folder
                     An existing file is replaced only if it is empty or an earlier export
  --json             Print {file, bytes, masked, damagedCalls}`,
  options: { output: { type: "string", short: "o" }, json: { type: "boolean" } },
  arity: [1, 1],
  writes: (input) => [outputOf(input) ?? []].flat(),
  async run(input) {
    const file = outputOf(input);
    const { html, masked, damagedCalls } = await exportSession(openTrace(input.positionals[0]));
    if (damagedCalls.length > 0) {
      const calls = formatCounted(damagedCalls.length, "call");
      printNote(`The trace is damaged: part of ${calls} is missing from the page, from call ${damagedCalls[0]} on`);
    }
    const report = `${formatCounted(masked, "secret")} masked`;
    if (file === undefined) {
      process.stdout.write(html);
      return printNote(report);
    }
    writeExport(file, html);
    const bytes = Buffer.byteLength(html);
    if (input.values.json) printJson({ file, bytes, masked, damagedCalls });
    else printText(`Wrote ${file} (${formatBytes(bytes)}), ${report}.`);
  },
};
