import { lstatSync, rmSync, unlinkSync } from "node:fs";
import { errorMessage } from "../../_shared/error_message.ts";
import { createTraceInspector } from "./inspect_trace.ts";
import type { PrunePlan, PruneResult } from "./types.ts";

/**
 * Removes the traces of a plan. Each is checked again first, and stays if it has changed or a Pi has opened it.
 * Needs read permission for their folders, and write permission for the files.
 *
 * @example
 * ```ts
 * import { applyPrune, planPrune } from "@pi-logbook/pi-logbook/trace";
 *
 * const plan = await planPrune({ olderThanMs: 30 * 24 * 60 * 60 * 1000 });
 * const { removed } = await applyPrune(plan);
 * console.log(removed.length);
 * ```
 */
export async function applyPrune({ traces }: Pick<PrunePlan, "traces">): Promise<PruneResult> {
  const inspect = createTraceInspector();
  const result: PruneResult = { removed: [], kept: [], failed: [] };
  for (const trace of traces) {
    const { file } = trace;
    try {
      if (!lstatSync(file, { throwIfNoEntry: false })) continue;
      const verdict = await inspect(file);
      const { size, mtimeMs } = lstatSync(file);
      if ("reason" in verdict) result.kept.push({ file, ...verdict });
      else if (size !== trace.bytes || mtimeMs !== trace.modifiedAt) {
        result.kept.push({ file, reason: "it was written to meanwhile" });
      } else {
        for (const lease of verdict.leases) rmSync(lease, { force: true });
        unlinkSync(file);
        result.removed.push(trace);
      }
    } catch (error) {
      result.failed.push({ file, reason: errorMessage(error) });
    }
  }
  return result;
}
