import { join } from "node:path";
import type { Page } from "playwright-core";
import { createHome, type Home, startView, waitFor } from "../_support/mod.ts";
import { type Entry, sessionText } from "../viewer/sample_session.ts";

export function writeSession(home: Home, id: string, entries: Entry[], cwd = home.project): string {
  const folder = `--${cwd.replace(/^[\\/]/, "").replace(/[\\/:]/g, "-")}--`;
  return home.write(join(home.agent, "sessions", folder, `start_${id}.jsonl`), sessionText(id, entries, cwd));
}

/** Shows a session of these entries in the page. */
export async function showSession(page: Page, entries: Entry[], place = "") {
  const home = await createHome();
  const file = writeSession(home, "shown", entries);
  const view = await startView(home, ["shown"]);
  await page.goto(view.url + place);
  return { home, file, view, [Symbol.asyncDispose]: home[Symbol.asyncDispose] };
}

export const transcript = (page: Page) => page.getByRole("region", { name: "Messages" });
export const tree = (page: Page) => page.getByRole("region", { name: "Session tree" });
export const callList = (page: Page) => page.getByRole("region", { name: "Model calls" });

/** Waits until the first match of a text is inside the window. */
export async function waitInView(page: Page, text: string): Promise<void> {
  await waitFor(async () => {
    const box = await transcript(page).getByText(text, { exact: true }).first().boundingBox();
    return box && box.y > 0 && box.y < page.viewportSize()!.height;
  }, `"${text}" to be in view`);
}
