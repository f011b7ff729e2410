import { connect, type Socket } from "node:net";
import type { Browser, Page } from "playwright-core";
import {
  type BenchRow,
  budgetRow,
  type Home,
  interleavedMedians,
  median,
  type Pi,
  runStandardSession,
  sampleText,
  type StandardSession,
  startPi,
} from "../../support/mod.ts";
import { freshPage, seenAt, transferred, watchFor } from "./page_probe.ts";

const TOKENS = 9;
const STUCK_CLIENTS = 16;
const SETTLE_MS = 3000;
// Reports the longest turn of Pi's event loop since it was last asked, by the clock and in the main thread's CPU time.
const STALL_METER = `export default (pi) => {
  const read = ({ user, system } = process.threadCpuUsage()) => ({ ms: performance.now(), cpuMs: (user + system) / 1000 });
  let last = read();
  let longest = { ms: 0, cpuMs: 0 };
  setInterval(() => {
    const now = read();
    for (const name in now) longest[name] = Math.max(longest[name], now[name] - last[name]);
    last = now;
  }, 1).unref();
  pi.registerCommand("stall", { handler: async (_, ctx) => {
    await new Promise((resolve) => setTimeout(resolve, 10));
    ctx.ui.notify(JSON.stringify(longest));
    longest = { ms: 0, cpuMs: 0 };
  } });
};`;

const viewerUrl = async (pi: Pi): Promise<string> => /http\S+/.exec(await pi.command("/trace-view"))![0];

/** The milliseconds from the provider sending a word, far into an answer, until it is on screen. */
async function timeToToken(page: Page, pi: Pi, home: Home, round: number): Promise<number> {
  const words = `${sampleText(round, 3000)} before${round}`;
  const word = Promise.withResolvers<void>();
  const hold = { afterWords: words.split(/\s+/).length, until: word.promise };
  // The slow end keeps the answer open, so that it is the stream which shows the word.
  home.provider.queue.push({ text: `${words} token${round}`, hold, end: "hang" });
  const answered = pi.prompt(`Round ${round}`);
  await page.locator(".transcript-tail", { hasText: `before${round}` }).waitFor();
  await watchFor(page, [".transcript-tail", `token${round}`]);
  const start = Date.now();
  word.resolve();
  const ms = await seenAt(page) - start;
  await pi.send({ type: "abort" });
  await answered;
  return ms;
}

async function browse(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.getByLabel("Filter entries").fill("review part");
  await page.locator(".tree-row.kind-tool").first().waitFor({ state: "detached" });
  await page.goto(`${url}/calls/4/payload`);
  await page.locator(".part").first().waitFor();
  const download = page.waitForEvent("download");
  await page.getByLabel("Download the session as JSONL").click();
  await (await download).path();
  await page.goto(url);
}

async function watch(browser: Browser, { home, sessionFile }: StandardSession): Promise<Record<string, number>> {
  await using pi = await startPi(home, {
    args: ["--session", sessionFile, "-e", home.write("stall_meter.js", STALL_METER)],
    keepEvents: false,
  });
  const stall = async (): Promise<Record<"ms" | "cpuMs", number>> => JSON.parse(await pi.command("/stall"));
  async function turns(): Promise<number> {
    const stalls: number[] = [];
    for (let round = 0; round < 5; round++) {
      home.provider.queue.push({ text: sampleText(round, 1500), delay: 1 });
      await stall();
      await pi.prompt("Go on");
      // Pi's own stalls in a long session are large, and by the clock they vary by more than we could add.
      stalls.push((await stall()).cpuMs);
    }
    return median(stalls);
  }
  const stallAlone = await turns();
  await using page = await freshPage(browser);
  await stall();
  await browse(page, await viewerUrl(pi));
  const stallBrowsing = (await stall()).ms;
  const stallWatched = await turns();

  const tokens: number[] = [];
  for (let round = 0; round < TOKENS; round++) tokens.push(await timeToToken(page, pi, home, round));

  await page.waitForTimeout(SETTLE_MS);
  await page.evaluate(() => performance.clearResourceTimings());
  const before = await transferred(page);
  await pi.send({ type: "bash", command: "echo one more entry" });
  await page.locator(".entry .code", { hasText: "one more entry" }).waitFor();
  const updateBytes = await transferred(page) - before;
  return { stallAlone, stallBrowsing, stallWatched, token: median(tokens), updateBytes };
}

/** A session that real Pi has resumed, with the page open. It adds to both sessions. */
export async function watching(
  browser: Browser,
  sessions: Record<"long" | "short", StandardSession>,
): Promise<BenchRow[]> {
  const long = await watch(browser, sessions.long);
  const short = await watch(browser, sessions.short);
  return [
    budgetRow("streamed token on screen", long.token, 100),
    {
      name: "transfer for one more entry",
      unit: "bytes",
      ours: long.updateBytes,
      baseline: short.updateBytes,
      against: "5 calls",
      target: 2,
    },
    budgetRow("Pi's longest stall: start, open, filter, download", long.stallBrowsing, 50),
    budgetRow(
      "Pi's longest stall in a turn: CPU added by the page",
      Math.max(0, long.stallWatched - long.stallAlone),
      50,
    ),
  ];
}

/** Asks again and again for the whole session, and never reads a byte. */
function stuckClient(url: URL, session: string, path: string): Socket {
  const socket = connect(Number(url.port), url.hostname).pause();
  const request = `GET /api/${path}${url.search}&session=${session} HTTP/1.1\r\nHost: ${url.host}\r\n\r\n`;
  const timer = setInterval(() => socket.write(request), 500);
  return socket.on("error", () => {}).on("close", () => clearInterval(timer));
}

/** Pi's memory over the standard session, with clients that have stopped reading. */
export async function stuckClients(browser: Browser): Promise<BenchRow[]> {
  async function peakBytes(clients: number): Promise<number> {
    await using page = await freshPage(browser);
    using sockets = new DisposableStack();
    await using session = await runStandardSession({
      calls: 300,
      async onStart(pi) {
        const url = new URL(await viewerUrl(pi));
        const { sessionId } = await pi.state();
        await page.goto(url.href);
        for (let client = 0; client < clients; client++) {
          const path = client % 2 ? "download" : "session/updates";
          sockets.adopt(stuckClient(url, sessionId, path), (socket) => socket.destroy());
        }
      },
    });
    return session.usage.peakBytes;
  }
  const { ours, baseline } = await interleavedMedians(3, {
    ours: () => peakBytes(STUCK_CLIENTS),
    baseline: () => peakBytes(0),
  });
  const name = `Pi's peak memory with ${STUCK_CLIENTS} stuck clients`;
  return [{ name, unit: "bytes", ours, baseline, against: "the page alone", target: 1.1 }];
}
