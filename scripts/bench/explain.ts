import { type Benches, type BenchRow, interleavedMedians, measureNode, runStandardSession } from "../support/mod.ts";

const COMMANDS = ["diff", "cache", "find", "stats"] as const;
const ROUNDS = 7;
const CLOCK = `export default (pi) => {
  pi.on("before_agent_start", (event) => ({ systemPrompt: event.systemPrompt + "\\n\\nNow: " + performance.now() }));
};`;

type Times = Record<typeof COMMANDS[number] | "calls", number>;

/** The wall time of each command on one session. */
async function timeCommands(options: Parameters<typeof runStandardSession>[0]): Promise<Times> {
  await using session = await runStandardSession({ features: ["trace"], ...options });
  const { home, sessionFile } = session;
  const time = (command: string, ...args: string[]) => async (): Promise<number> =>
    (await measureNode([home.cli, command, sessionFile, ...args], { cwd: home.project, env: home.env })).wallMs;
  return await interleavedMedians(ROUNDS, {
    calls: time("calls"),
    diff: time("diff", String(options.calls)),
    cache: time("cache"),
    find: time("find", "review part 7 of"),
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
  async explain() {
    const [small, large] = [await timeCommands({ calls: 100 }), await timeCommands({ calls: 1000 })];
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

  async "explain, other shapes"() {
    const restless = await timeCommands({
      calls: 1000,
      api: "anthropic-messages",
      images: true,
      compactEvery: 100,
      laterExtensions: [CLOCK],
    });
    return againstCalls("1,000 calls with a clock, images and compactions", restless);
  },
};
