import { statSync } from "node:fs";
import {
  type Benches,
  type BenchRow,
  createHome,
  interleavedMedians,
  measureUsage,
  runStandardSession,
  startPi,
  timeMs,
} from "../support/mod.ts";
import type { StandardSessionOptions } from "../support/standard_session.ts";

const TARGETS = { size: 1.5, cpu: 1.1, memory: 1.1 };

async function tracing(
  options: StandardSessionOptions,
  rounds: number,
  targets: Partial<typeof TARGETS> = {},
): Promise<BenchRow[]> {
  const run = async (load?: "bare"): Promise<Record<"cpuMs" | "peakBytes" | "traceBytes" | "sessionBytes", number>> => {
    await using session = await runStandardSession({ ...options, load });
    const traceBytes = load ? 0 : statSync(session.traceFile).size;
    return { ...session.usage, traceBytes, sessionBytes: statSync(session.sessionFile).size };
  };
  const { ours, bare } = await interleavedMedians(rounds, { ours: () => run(), bare: () => run("bare") });
  return [
    {
      name: "trace size",
      unit: "bytes",
      ours: ours.traceBytes,
      baseline: bare.sessionBytes,
      against: "session file",
      target: targets.size,
    },
    { name: "Pi's CPU", unit: "ms", ours: ours.cpuMs, baseline: bare.cpuMs, against: "bare Pi", target: targets.cpu },
    {
      name: "Pi's peak memory",
      unit: "bytes",
      ours: ours.peakBytes,
      baseline: bare.peakBytes,
      against: "bare Pi",
      target: targets.memory,
    },
  ];
}

async function startUp(): Promise<BenchRow[]> {
  await using ourHome = await createHome();
  await using bareHome = await createHome({ load: "bare" });
  const start = (home: typeof ourHome) => async (): Promise<Record<"readyMs" | "cpuMs", number>> => {
    let readyMs = 0;
    const { cpuMs } = await measureUsage(async (env) => {
      const starting = startPi(home, { env });
      readyMs = await timeMs(() => starting);
      await (await starting).stop();
    });
    return { readyMs, cpuMs };
  };
  const { ours, bare } = await interleavedMedians(21, { ours: start(ourHome), bare: start(bareHome) });
  return [
    {
      name: "until Pi answers",
      unit: "ms",
      ours: ours.readyMs,
      baseline: bare.readyMs,
      against: "bare Pi",
      target: 1.15,
    },
    { name: "CPU to start and quit", unit: "ms", ours: ours.cpuMs, baseline: bare.cpuMs, against: "bare Pi" },
  ];
}

export const benches: Benches = {
  "start-up": startUp,
  "tracing 50 calls": () => tracing({ calls: 50 }, 5),
  "tracing 300 calls": () => tracing({ calls: 300 }, 21, TARGETS),
  "tracing 1,000 calls": () => tracing({ calls: 1000 }, 13, TARGETS),
  "tracing 300 calls, Anthropic": () => tracing({ calls: 300, api: "anthropic-messages" }, 21, TARGETS),
  "tracing 300 calls, images": () => tracing({ calls: 300, images: true }, 13, TARGETS),
  "tracing 300 calls, compactions": () => tracing({ calls: 300, compactEvery: 50 }, 3),
};
