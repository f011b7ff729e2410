import type { Pi } from "../start_pi.ts";

/** What the title sync has done in a Pi, and what it holds now. */
export type TitlesActivity = Record<"metaReads" | "timersSet" | "timers" | "watchers", number>;

/**
 * The source of an extension that counts the title sync's calls to Node, for {@linkcode titlesActivity}. The sync's
 * timers run `speed` times faster. Without the `backstop`, only the watcher can notice a change to a meta.
 */
export function titlesProbe({ speed = 1, backstop = true }: { speed?: number; backstop?: boolean } = {}): string {
  return `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers";

function install() {
  const counts = { metaReads: 0, timersSet: 0, timers: new Set(), watchers: new Set() };
  const isOurs = () => /features[\\\\/]titles[\\\\/]/.test(new Error().stack);
  const wrap = (module, name, wrapper) => {
    const original = module[name];
    module[name] = (...args) => isOurs() ? wrapper(original, ...args) : original(...args);
  };
  wrap(fs, "readFileSync", (read, path, ...rest) => {
    if (String(path).endsWith(".meta.json")) counts.metaReads++;
    return read(path, ...rest);
  });
  wrap(fs, "watch", (watch, ...args) => {
    const watcher = watch(...args).on("close", () => counts.watchers.delete(watcher));
    counts.watchers.add(watcher);
    return watcher;
  });
  wrap(timers, "setTimeout", (set, action, delay) => {
    if (${!backstop} && delay > 100 && new Error().stack.includes("watchMeta")) delay = 1e9;
    const timer = set(() => (counts.timers.delete(timer), action()), delay / ${speed});
    counts.timersSet++;
    counts.timers.add(timer);
    return timer;
  });
  wrap(timers, "clearTimeout", (clear, timer) => (counts.timers.delete(timer), clear(timer)));
  syncBuiltinESMExports();
  return counts;
}

export default (pi) => {
  const counts = globalThis.titlesProbe ??= install();
  pi.registerCommand("titles-probe", {
    handler: async (_, ctx) =>
      ctx.ui.setStatus("probe", JSON.stringify({ ...counts, timers: counts.timers.size, watchers: counts.watchers.size })),
  });
};`;
}

/** Asks a Pi that was started with {@linkcode titlesProbe}. */
export async function titlesActivity(pi: Pi): Promise<TitlesActivity> {
  await pi.send({ type: "prompt", message: "/titles-probe" });
  return JSON.parse(pi.events.findLast(({ statusKey }) => statusKey === "probe")!.statusText as string);
}
