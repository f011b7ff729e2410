import { printNote } from "../../_shared/print.ts";
import { applyTitleSync } from "../batch/apply_title_sync.ts";
import { describeLeftovers, describePlan, describeResult } from "../batch/describe_sync.ts";
import { isChange } from "../batch/is_change.ts";
import { planTitleSync } from "../batch/plan_title_sync.ts";
import { createProgressReporter } from "../batch/progress_reporter.ts";
import type { TitleSyncOptions, TitleSyncPlan } from "../batch/types.ts";
import { type OpenSession, setSyncedName } from "./open_session.ts";

const STATUS_KEY = "pi-logbook.titles";
// Claudian shows a notice as a toast, which has room for little.
const TOAST_ROWS = 5;

/** `/sync-title-all [--dry-run] [--yes]`. */
export async function syncAllInPi(session: OpenSession, args: string): Promise<void> {
  const { ctx, signal } = session;
  const flags = args.split(/\s+/).filter(Boolean);
  const unknown = flags.find((flag) => flag !== "--dry-run" && flag !== "--yes");
  if (unknown) throw new Error(`Cannot run /sync-title-all with "${unknown}": it takes --dry-run and --yes`);

  async function withProgress(
    verb: string,
    work: (options: TitleSyncOptions) => Promise<TitleSyncPlan>,
  ): Promise<TitleSyncPlan> {
    let isShown = false;
    const onProgress = createProgressReporter(verb, (line) => {
      isShown = true;
      ctx.ui.setStatus(STATUS_KEY, line);
    });
    const result = await work({ signal, onProgress });
    if (isShown) ctx.ui.setStatus(STATUS_KEY, undefined);
    return result;
  }

  function say(result: TitleSyncPlan, summary: string): void {
    const leftovers = describeLeftovers(result, ctx.mode === "rpc" ? TOAST_ROWS : Infinity);
    const text = [leftovers, summary].filter(Boolean).join("\n");
    if (ctx.hasUI) ctx.ui.notify(text, "info");
    else printNote(text);
  }

  const plan = await withProgress("Checking titles:", (options) => planTitleSync(ctx.cwd, options));
  const preview = describePlan(plan);
  if (!plan.items.some(isChange)) return say(plan, preview);
  if (flags.includes("--dry-run")) return say(plan, `${preview}\nNothing was written.`);
  if (!flags.includes("--yes")) {
    if (!ctx.hasUI) return say(plan, `${preview}\nNothing was written: there is no way to ask. Add --yes to write.`);
    if (!await ctx.ui.confirm("Sync titles?", preview, { signal })) return say(plan, "Nothing was written.");
  }
  const file = ctx.sessionManager.getSessionFile();
  const openSession = file ? { file, setName: (name: string): void => setSyncedName(session, name) } : undefined;
  const result = await withProgress("Syncing titles:", (options) => applyTitleSync(plan, { ...options, openSession }));
  say(result, describeResult(result));
}
