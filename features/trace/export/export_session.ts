import { configuredSecrets } from "../store/configured_secrets.ts";
import type { Trace } from "../types.ts";
import { maskedFiles } from "./masked_files.ts";

/** A session as one page. */
export interface SessionExport {
  /** The whole page. It works offline, from a file. */
  html: string;
  /** In how many places a secret was masked. What the trace had masked when it was recorded is not counted again. */
  masked: number;
  /** The numbers of the calls that lack a part, because the trace is damaged there. */
  damagedCalls: number[];
}

/** What {@linkcode exportSession} takes besides the session. */
export interface ExportOptions {
  /** The values to mask wherever they appear, instead of the keys in the environment and in Pi's files. */
  secrets?: Iterable<string>;
}

/**
 * Makes one self-contained page that runs the viewer on a session, with secrets masked in its entries and its calls.
 * Unless `secrets` is given, it needs all environment variables, read permission for Pi's agent folder, and the home
 * folder's name.
 *
 * @example
 * ```ts
 * import { findSession } from "@pi-logbook/pi-logbook/sessions";
 * import { exportSession, readTrace } from "@pi-logbook/pi-logbook/trace";
 *
 * const { html, masked } = await exportSession(readTrace(findSession("demo")));
 * console.log(`${html.length} characters, ${masked} secrets masked`);
 * ```
 */
export async function exportSession(trace: Trace, options: ExportOptions = {}): Promise<SessionExport> {
  // The viewer's script is large, and few users of the library need it.
  const { exportPage } = await import("./export_page.ts");
  const { masked, damagedCalls, ...files } = await maskedFiles(trace, options.secrets ?? configuredSecrets());
  return { html: await exportPage(files), masked, damagedCalls };
}
