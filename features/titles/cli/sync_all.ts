import type { CliCommand, CliInput } from "../../_shared/cli_command.ts";
import { printJson, printNote, printText } from "../../_shared/print.ts";
import { applyTitleSync } from "../batch/apply_title_sync.ts";
import { countByStatus, describeLeftovers, describePlan, describeResult } from "../batch/describe_sync.ts";
import { isChange } from "../batch/is_change.ts";
import { planTitleSync } from "../batch/plan_title_sync.ts";
import { createProgressReporter } from "../batch/progress_reporter.ts";
import { writablePaths } from "../batch/writable_paths.ts";
import { requireVault } from "../claudian/find_vault.ts";

const vaultOf = ({ positionals }: CliInput): string => requireVault(positionals[0] ?? ".");

async function askToWrite(): Promise<boolean | undefined> {
  const { confirm } = await import("../../_shared/confirm.ts");
  return await confirm("Write these changes?");
}

export const command: CliCommand = {
  usage: "[VAULT] [--dry-run] [--yes] [--json]",
  help: `VAULT is an Obsidian vault or a folder in one; by default the current folder.
It shows the plan and asks before it writes. A name and a title that differ are listed and left alone.

  --dry-run  Show the plan, and write nothing
  -y, --yes  Write without asking
  --json     Print every conversation's status as JSON

The exit code is 1 when a file could not be read or written, or when there was no terminal to ask on.`,
  options: { "dry-run": { type: "boolean" }, yes: { type: "boolean", short: "y" }, json: { type: "boolean" } },
  arity: [0, 1],

  writes: (input) => input.values["dry-run"] ? [] : writablePaths(vaultOf(input)),

  async run(input) {
    const { "dry-run": dryRun, yes, json } = input.values;
    const plan = await planTitleSync(vaultOf(input), { onProgress: createProgressReporter("Checking", printNote) });
    const wouldWrite = !dryRun && plan.items.some(isChange);
    if (!json) printText(describePlan(plan));
    else if (wouldWrite && !yes) printNote(describePlan(plan));

    const consent = wouldWrite && (yes || await askToWrite());
    const result = consent
      ? await applyTitleSync(plan, { onProgress: createProgressReporter("Writing", printNote) })
      : plan;
    const counts = countByStatus(result);
    const report = [describeLeftovers(result), consent && describeResult(result)].filter(Boolean).join("\n");
    if (json) printJson({ vault: result.vault, applied: Boolean(consent), counts, items: result.items });
    else if (report) printText(report);

    if (consent === undefined) printNote("Nothing was written: there is no terminal to ask on. Add --yes to write.");
    else if (!consent && plan.items.some(isChange)) printNote("Nothing was written.");
    return consent === undefined || counts.failed > 0 ? 1 : 0;
  },
};
