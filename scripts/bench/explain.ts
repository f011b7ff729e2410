import {
  type Benches,
  type BenchRow,
  type Home,
  interleavedMedians,
  measureNode,
  type Pi,
  runStandardSession,
  sampleText,
} from "../support/mod.ts";

type Options = Parameters<typeof runStandardSession>[0];

const COMMANDS = ["diff", "cache", "find", "stats"] as const;
const ROUNDS = 7;
const CALLS = 1000;
const PHRASE = "review part 7";

const CLOCK = `export default (pi) => {
  pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + "\\n\\nNow: " + performance.now() }));
};`;
const TRIMMER = `export default (pi) => {
  const trim = (message) => ({ ...message, content: [{ type: "text", text: "Trimmed" }] });
  pi.on("context", ({ messages }) => ({
    messages: messages.map((each, index) => each.role === "toolResult" && index < messages.length - 40 ? trim(each) : each),
  }));
};`;
const JUMP = `export default (pi) => pi.registerCommand("jump", { handler: async (step, ctx) => {
  const answers = ctx.sessionManager.getEntries().filter((entry) => entry.message?.role === "assistant");
  await ctx.navigateTree(answers.at(-1 - step % Math.min(40, answers.length)).id, { summarize: step % 5 === 0 });
} });`;

const chinese = (seed: number, length: number): string =>
  sampleText(seed, length).replace(
    /[a-z]/g,
    (letter, at) => String.fromCharCode(0x4e00 + letter.charCodeAt(0) * at % 3000),
  );

/** One-call prompts. `between` runs before every fourth, which brings the phrase in again. */
function conversation(text: typeof sampleText, between: (pi: Pi, step: number) => Promise<unknown>) {
  return async (pi: Pi, home: Home): Promise<void> => {
    home.provider.script = ({ number }) => text(-number, 1500);
    for (let step = 0; home.provider.count < CALLS; step++) {
      if (step > 0 && step % 4 === 0) await between(pi, step / 4 * 7);
      await pi.prompt(text(step, 1500) + (step % 4 === 1 ? PHRASE : ""));
    }
  };
}

/** Sessions of about 1,000 calls that are unlike the standard one. */
const SHAPES: Record<string, Options> = {
  "a clock, images and compactions": {
    calls: CALLS,
    api: "anthropic-messages",
    images: true,
    compactEvery: 100,
    laterExtensions: [CLOCK],
  },
  "old results trimmed on every call": { calls: CALLS, api: "openai-responses", laterExtensions: [TRIMMER] },
  "over 200 branches": {
    calls: 0,
    laterExtensions: [JUMP],
    onStart: conversation(sampleText, (pi, step) => pi.prompt(`/jump ${step}`)),
  },
  "Chinese, over 150 compactions": {
    calls: 0,
    api: "google-generative-ai",
    settings: { compaction: { keepRecentTokens: 500 } },
    onStart: conversation(chinese, (pi) => pi.send({ type: "compact" })),
  },
  "reconstructed": { calls: CALLS, features: [] },
};

type Times = Record<typeof COMMANDS[number] | "calls", number>;

/** The wall time of each command on one session. */
async function timeCommands(options: Options): Promise<Times> {
  await using session = await runStandardSession({ features: ["trace"], ...options });
  const { home, sessionFile } = session;
  const time = (command: string, ...args: string[]) => async (): Promise<number> =>
    (await measureNode([home.cli, command, sessionFile, ...args], { cwd: home.project, env: home.env })).wallMs;
  return await interleavedMedians(ROUNDS, {
    calls: time("calls"),
    diff: time("diff", String(options.calls || CALLS)),
    cache: time("cache"),
    find: time("find", PHRASE),
    stats: time("stats"),
  });
}

const againstCalls = (label: string, times: Times): BenchRow[] =>
  COMMANDS.map((command) => ({
    name: `${command}, ${label}`,
    unit: "ms",
    ours: times[command],
    baseline: times.calls,
    against: "calls",
    target: 2,
  }));

export const benches: Benches = {
  async "standard session"() {
    const [small, large] = [await timeCommands({ calls: CALLS / 10 }), await timeCommands({ calls: CALLS })];
    const growth = COMMANDS.map((command): BenchRow => ({
      name: `${command}, ten times the calls`,
      unit: "ms",
      ours: large[command],
      baseline: small[command],
      against: "100 calls",
      target: 10,
    }));
    return [...againstCalls("1,000 calls", large), ...growth];
  },
  ...Object.fromEntries(
    Object.entries(SHAPES).map(([name, shape]) => [
      name,
      async () => againstCalls(name, await timeCommands(shape)),
    ]),
  ),
};
