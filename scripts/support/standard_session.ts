import { join } from "node:path";
import { createHome, type Home, type HomeOptions } from "./create_home.ts";
import { measureUsage, type ProcessUsage } from "./measure.ts";
import { samplePng, sampleText } from "./sample_content.ts";
import { type Pi, startPi } from "./start_pi.ts";

export interface StandardSessionOptions extends HomeOptions {
  /** The number of agent calls, five to a prompt. */
  calls: number;
  /** Attaches a different 100 KB image to every fifth prompt. */
  images?: boolean;
  /** Compacts after every so many calls; 50 or more. */
  compactEvery?: number;
  /** More arguments for Pi. */
  args?: string[];
  /** Runs once Pi is up, before the first prompt. */
  onStart?(pi: Pi, home: Home): unknown;
}

/** A finished session, in a home that lasts until it is disposed of. */
export interface StandardSession extends AsyncDisposable {
  home: Home;
  sessionId: string;
  sessionFile: string;
  /** Where the trace is, if tracing was on. */
  traceFile: string;
  /** What Pi's process used. */
  usage: ProcessUsage;
}

const READS_PER_PROMPT = 4;

/**
 * Runs the benchmarks' session in real Pi. Each prompt brings four `read` calls on distinct 3 KB files, with 200
 * characters of text before each, and then a 1,500-character answer streamed word by word.
 */
export async function runStandardSession(options: StandardSessionOptions): Promise<StandardSession> {
  const { calls, images, compactEvery = Infinity, args, onStart } = options;
  await using setUp = new AsyncDisposableStack();
  const home = setUp.use(
    await createHome({
      cache: "assumed",
      keepRequests: false,
      models: [{ id: "scripted-model", contextWindow: 100_000_000 }],
      script: ({ number }) => sampleText(-number, 1500),
      ...options,
    }),
  );
  const prompts = Array.from({ length: Math.ceil(calls / (READS_PER_PROMPT + 1)) }, (_, prompt) => {
    const seed = prompt * 10;
    const reads = Array.from({ length: READS_PER_PROMPT }, (_, read) => {
      const path = `src/module_${prompt}_${read}.txt`;
      home.write(path, sampleText(seed + read, 3000));
      return { text: sampleText(seed + 4 + read, 200), tools: [{ name: "read", arguments: { path } }] };
    });
    const pictures = images && prompt % 5 === 0 ? [samplePng(prompt).toString("base64")] : [];
    return {
      message: `Review part ${prompt + 1} of the project.`,
      attached: pictures.map((data) => ({ type: "image" as const, mimeType: "image/png", data })),
      replies: [...reads, sampleText(seed + 8, 1500)],
    };
  });

  let sessionId = "";
  let sessionFile = "";
  const usage = await measureUsage(async (env) => {
    const pi = await startPi(home, { args, env, keepEvents: false });
    await onStart?.(pi, home);
    let sinceCompaction = 0;
    for (const { message, attached, replies } of prompts) {
      if (sinceCompaction >= compactEvery) {
        await pi.send({ type: "compact" });
        sinceCompaction = 0;
      }
      home.provider.queue.push(...replies);
      await pi.prompt(message, attached);
      if (home.provider.queue.length > 0) throw new Error(`Cannot finish "${message}": Pi stopped early\n${pi.stderr}`);
      sinceCompaction += replies.length;
    }
    ({ sessionId, sessionFile = "" } = await pi.state());
    await pi.stop();
  });
  setUp.move();
  const traceFile = join(home.project, ".pi-traces", `${sessionId}.jsonl`);
  return { home, sessionId, sessionFile, traceFile, usage, [Symbol.asyncDispose]: home[Symbol.asyncDispose] };
}
