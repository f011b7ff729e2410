import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readSession, type SessionEntry } from "../../features/sessions/mod.ts";
import { isRecapCall } from "../../scripts/support/vault/vault_home.ts";
import { createHome, type HomeOptions, type Pi, type Reply } from "../_support/mod.ts";

/** A home with only the recap on. Recap calls take `replies` in turn, and then answer "Recap 1", "Recap 2"… */
export async function createRecapHome(settings?: Record<string, unknown> | string, options: HomeOptions = {}) {
  const replies: (Reply | string | Promise<Reply | string>)[] = [];
  let count = 0;
  const home = await createHome({
    features: ["recap"],
    script: (request) => isRecapCall(request) ? replies.shift() ?? `Recap ${++count}` : "Done.",
    ...options,
  });
  const settingsPath = join(home.agent, "session-recap.json");
  if (settings !== undefined) home.write(settingsPath, settings);
  return Object.assign(home, {
    replies,
    settingsPath,
    savedSettings: () => JSON.parse(readFileSync(settingsPath, "utf8")),
    calls: () => home.provider.requests.filter(isRecapCall),
  });
}

export const widget = (pi: Pi) => pi.widgets.get("session-synopsis")?.join("\n");

export function entriesOf(path: string | undefined): readonly SessionEntry[] {
  return path && existsSync(path) ? readSession(path).entries : [];
}

/** The data of the custom entries of one type, in the session that Pi has open. */
export async function customData(pi: Pi, customType = "session-synopsis-state") {
  const entries = entriesOf((await pi.state()).sessionFile);
  return entries.filter((entry) => entry.customType === customType).map(({ data }) => data as Record<string, unknown>);
}

/** Adds `/pause MS`, which takes that long by Pi's own clock: any shorter timer that was pending has then fired. */
export const PAUSE = `export default (pi) => pi.registerCommand("pause", { handler: async (ms, ctx) => {
  await new Promise((resolve) => setTimeout(resolve, Number(ms)));
  ctx.ui.notify("paused " + ms);
} });`;

/** Adds `/goto ENTRY`, which is `/tree` without its picker. */
export const GOTO =
  `export default (pi) => pi.registerCommand("goto", { handler: (id, ctx) => ctx.navigateTree(id) });`;
