import assert from "node:assert/strict";
import { diffCalls, explainCache, findPhrase, readTrace, type Trace } from "../../features/trace/mod.ts";
import { type Api, createHome, runCli, sampleText, startPi } from "../_support/mod.ts";

type HomeOptions = Parameters<typeof createHome>[0];

export const misses = (trace: Trace) =>
  explainCache(trace).calls.flatMap(({ number, miss }) => miss ? `${number} ${miss.cause}` : []);
export const life = (trace: Trace, text: string) =>
  findPhrase(trace, text).events.map(({ call, type, reason }) => `${call} ${reason ? `${type} ${reason}` : type}`);
export const changes = (trace: Trace, to: number) =>
  diffCalls(trace, { to }).messages.map((row) => row.change === "unchanged" ? row.count : `${row.change} ${row.role}`);

/** A model that is told of a new prompt, tool or thinking level in a message, as the newest ones are. */
export const toldInPlace = (api: Api) => ({
  id: "newest",
  compat: {
    supportsMidConvoSystemMessages: true,
    ...api === "anthropic-messages" && { supportsMidConvoToolChanges: true },
    ...api === "openai-completions" && { supportsMidConvoToolAdditions: true },
    ...api === "openai-responses" && { supportsAdditionalTools: true },
  },
});

/** An extension whose handlers are `body`. They can read `on`, which the `/plant` command toggles. */
export const planted = (body: string) => `
  export default function (pi) {
    let on = false;
    pi.registerCommand("plant", { handler: async () => void (on = !on) });
    pi.registerCommand("back", {
      handler: async (args, ctx) => {
        const [text, summarize] = args.split("|");
        const entry = ctx.sessionManager.getBranch().find((entry) => JSON.stringify(entry.message ?? "").includes(text));
        await ctx.navigateTree(entry.id, { summarize: !!summarize });
      },
    });
    ${body}
  }`;

export const CLOCK = `
  let minute = 10;
  pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + "\\n\\nThe time is 12:" + minute++ + "." }));`;

/** Real Pi with tracing, in which each answer is long enough for a cache miss to count. */
export async function startSession(options: HomeOptions = {}) {
  const home = await createHome({
    features: ["trace"],
    script: ({ number, isSummary }) => isSummary ? "## Goal\nKeep the blue heron safe." : sampleText(number, 6000),
    settings: { compaction: { keepRecentTokens: 1000 } },
    ...options,
  });
  const pi = await startPi(home);
  const file = async () => (await pi.state()).sessionFile!;
  return {
    home,
    pi,
    file,
    async say(...prompts: string[]) {
      for (const prompt of prompts) await pi.prompt(prompt);
    },
    /** Ends Pi, so that all is on disk, and reads the trace. */
    async finish() {
      const path = await file();
      await pi.stop();
      async function cli(command: string, ...args: string[]) {
        const { code, stdout, stderr } = await runCli(home, [command, path, ...args]);
        assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
        return stdout;
      }
      return { trace: readTrace(path), cli };
    },
    [Symbol.asyncDispose]: home[Symbol.asyncDispose],
  };
}
