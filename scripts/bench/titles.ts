import assert from "node:assert/strict";
import { globSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createConversation } from "../support/claudian/conversation.ts";
import { titlesActivity, titlesProbe } from "../support/claudian/titles_probe.ts";
import {
  type Benches,
  type BenchRow,
  createHome,
  type Home,
  interleavedMedians,
  measureNode,
  measureUsage,
  median,
  type ProcessUsage,
  ROOT,
  runCli,
  sampleText,
  startPi,
  waitFor,
} from "../support/mod.ts";

const PARSE_EVERY_LINE = `
const { readdirSync, readFileSync } = require("node:fs");
for (const name of readdirSync(".")) for (const line of readFileSync(name, "utf8").split("\\n")) if (line) JSON.parse(line);`;

const sessionFolder = (home: Home): string => join(home.agent, "sessions", "--vault--");

/** About `bytes` of entries: rounds of a prompt, a tool call, a source file as its result, and an answer. */
function sessionEntries(bytes: number): string {
  const sources = globSync("features/trace/**/*.ts", { cwd: ROOT }).filter((file) => !file.includes(".generated."));
  const text = (text: string): object[] => [{ type: "text", text }];
  const usage = { input: 900, output: 80, cacheRead: 0, cacheWrite: 0, totalTokens: 980, cost: { total: 0.004 } };
  const assistant = { role: "assistant", api: "openai-completions", provider: "scripted", model: "m", usage };
  let lines = "";
  let count = 0;
  for (let round = 0; lines.length < bytes; round++) {
    const path = sources.sort()[round % sources.length];
    const messages = [
      { role: "user", content: text(sampleText(round, 200)) },
      { ...assistant, content: [{ type: "toolCall", id: `call_${round}`, name: "read", arguments: { path } }] },
      { role: "toolResult", toolCallId: `call_${round}`, content: text(readFileSync(join(ROOT, path), "utf8")) },
      { ...assistant, content: text(sampleText(-round, 1200)) },
    ];
    for (const message of messages) {
      const parentId = count === 0 ? null : `e${count}`;
      lines += `${JSON.stringify({ type: "message", id: `e${++count}`, parentId, timestamp: new Date(), message })}\n`;
    }
  }
  // The baseline is fastest on plain ASCII, which makes that the hardest case.
  return lines.replace(/\P{ASCII}/gu, "?");
}

/** Fills the home's vault with titled conversations whose sessions have no name: the worst case, as each is read whole. */
function fillVault(home: Home, conversations: number, sessionBytes: number): string[] {
  const entries = sessionEntries(sessionBytes);
  return Array.from({ length: conversations }, (_, index) => {
    const sessionId = crypto.randomUUID();
    const header = JSON.stringify({ type: "session", version: 3, id: sessionId, cwd: home.project });
    const sessionFile = home.write(join(sessionFolder(home), `2026-01-01_${sessionId}.jsonl`), `${header}\n${entries}`);
    const fields = { title: `Title ${index}`, sessionId, providerState: { sessionId, sessionFile } };
    createConversation(home, { layout: index % 2 ? "top" : "device", fields });
    return sessionFile;
  });
}

/** Gives a function that takes the names off a new vault's sessions, and measures `sync-all --yes` on it. */
function syncRunner(home: Home, conversations: number, sessionBytes: number): () => Promise<ProcessUsage> {
  const files = fillVault(home, conversations, sessionBytes);
  const { size } = statSync(files[0]);
  return async () => {
    for (const file of files) truncateSync(file, size);
    const usage = await measureUsage((env) => runCli(home, ["sync-all", "--yes"], { env }));
    assert.ok(files.every((file) => statSync(file).size > size), "every session is named");
    return usage;
  };
}

async function batch(): Promise<BenchRow[]> {
  await using home = await createHome();
  const { ours, parse } = await interleavedMedians(9, {
    ours: syncRunner(home, 500, 1_000_000),
    parse: () => measureNode(["-e", PARSE_EVERY_LINE], { cwd: sessionFolder(home), env: home.env }),
  });
  const against = "parsing every line";
  return [
    { name: "sync-all, 500 × 1 MB", unit: "ms", ours: ours.wallMs, baseline: parse.wallMs, against, target: 0.2 },
    { name: "sync-all, 500 × 1 MB: CPU", unit: "ms", ours: ours.cpuMs, baseline: parse.cpuMs, against },
  ];
}

async function scaling(): Promise<BenchRow[]> {
  await using smallHome = await createHome();
  await using largeHome = await createHome();
  // Small sessions, so that reading them does not hide a cost that grows with the number of conversations.
  const { small, large } = await interleavedMedians(5, {
    small: syncRunner(smallHome, 500, 100_000),
    large: syncRunner(largeHome, 5000, 100_000),
  });
  const [name, against] = ["sync-all, 5,000 × 100 KB", "500 × 100 KB"];
  return [
    { name, unit: "ms", ours: large.wallMs, baseline: small.wallMs, against, target: 10 },
    {
      name: `${name}: peak memory`,
      unit: "bytes",
      ours: large.peakBytes,
      baseline: small.peakBytes,
      against,
      target: 1.5,
    },
  ];
}

async function live(): Promise<BenchRow[]> {
  await using home = await createHome({ features: ["titles"] });
  fillVault(home, 500, 1000);
  const chat = createConversation(home, { extensions: [titlesProbe()] });
  const delays: number[] = [];
  for (let round = 0; round < 15; round++) {
    chat.save({ titleGenerationStatus: "pending" });
    await chat.send("Go on.");
    await waitFor(async () => (await titlesActivity(chat.pi)).watchers);
    chat.generated(`Title ${round}`);
    const writtenAt = Date.now();
    const entry = await waitFor(() =>
      readFileSync(chat.session.file, "utf8").split("\n").find((line) => line.includes(`"name":"Title ${round}"`))
    );
    delays.push(Date.parse(JSON.parse(entry).timestamp) - writtenAt);
  }
  const before = await titlesActivity(chat.pi);
  for (let turn = 0; turn < 20; turn++) await chat.send("Go on.");
  const reads = (await titlesActivity(chat.pi)).metaReads - before.metaReads;
  return [
    { name: "title to name", unit: "ms", ours: median(delays), baseline: 100, against: "the limit", target: 1 },
    { name: "metas read in 20 turns", unit: "count", ours: reads, baseline: 20, against: "one a turn", target: 1 },
  ];
}

async function startInVault(): Promise<BenchRow[]> {
  await using ourHome = await createHome();
  await using bareHome = await createHome({ load: "bare" });
  const start = (home: Home): () => Promise<number> => {
    const session = fillVault(home, 500, 1000).at(-1)!;
    const unnamed = readFileSync(session);
    return async () => {
      writeFileSync(session, unnamed);
      const startedAt = performance.now();
      await using _pi = await startPi(home, { args: ["--session", session] });
      return performance.now() - startedAt;
    };
  };
  const { ours, bare } = await interleavedMedians(21, { ours: start(ourHome), bare: start(bareHome) });
  const name = "until Pi answers, in a vault of 500";
  return [{ name, unit: "ms", ours, baseline: bare, against: "bare Pi", target: 1.15 }];
}

export const benches: Benches = { batch, scaling, live, "start-up in a vault": startInVault };
