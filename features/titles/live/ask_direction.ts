import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { quoted } from "../title_text.ts";

/** What the user can choose for a name and a title that differ. */
export type Choice = "to-claudian" | "to-pi" | "keep-both";

const CHOICES = new Map<string | undefined, Choice | undefined>([
  ["Pi → Claudian", "to-claudian"],
  ["Claudian → Pi", "to-pi"],
  ["Keep both", "keep-both"],
  ["Cancel", undefined],
]);

/** Shows both and asks. The prompt is one short line because Claudian makes a heading of it. */
export async function askDirection(
  ctx: ExtensionContext,
  name: string,
  title: string,
  signal: AbortSignal,
): Promise<Choice | undefined> {
  const prompt = `Pi has ${quoted(name)}, Claudian has ${quoted(title)}`;
  return CHOICES.get(await ctx.ui.select(prompt, [...CHOICES.keys()] as string[], { signal }));
}
