import { localRecap } from "../../features/recap/local/local_recap.ts";
import { recapInput } from "../../features/recap/model/recap_input.ts";
import type { Message, SessionEntry } from "../../features/sessions/types.ts";
import {
  type Benches,
  type BenchRow,
  budgetRow,
  createHome,
  interleavedMedians,
  median,
  sampleText,
  startPi,
  timeMs,
} from "../support/mod.ts";

const ENTRIES = 10_000;
const COST = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
const ANSWER = {
  role: "assistant",
  api: "openai-completions",
  provider: "scripted",
  model: "scripted-model",
  stopReason: "stop",
  usage: { input: 1, output: 1, cacheRead: 0, cacheWrite: 0, totalTokens: 2, cost: COST },
};

/** A branch in which the user speaks at every `every`-th entry, and the agent edits files in between. */
function makeBranch(request: (index: number) => string, every: number): SessionEntry[] {
  const message = (index: number): Message => {
    if (index % every === 0) return { role: "user", content: request(index) };
    const text = { type: "text", text: sampleText(index, 200) };
    if (index % 2 === 0) return { role: "toolResult", toolCallId: `t${index - 1}`, toolName: "edit", content: [text] };
    const call = { type: "toolCall", id: `t${index}`, name: "edit", arguments: { path: `src/file_${index % 50}.ts` } };
    return { ...ANSWER, content: [text, call] };
  };
  return Array.from({ length: ENTRIES }, (_, index) => ({
    type: "message",
    id: `e${index}`,
    parentId: index === 0 ? null : `e${index - 1}`,
    timestamp: new Date(index).toISOString(),
    message: message(index),
  }));
}

const SHAPES: Record<string, () => SessionEntry[]> = {
  "a task every 20 entries": () => makeBranch((index) => `Fix the parser.\n${sampleText(index, 300)}`, 20),
  "one task and one long run": () => makeBranch(() => "Migrate the parser", ENTRIES),
  "nothing but filler": () => makeBranch(() => "ok, continue", 2),
  "long pasted requests": () => makeBranch((index) => sampleText(index, 20_000).replaceAll("error", "note"), 40),
  "CJK questions": () => makeBranch((index) => `连接池${index}为什么这么配置？`.repeat(20), 4),
};

async function building(): Promise<BenchRow[]> {
  const rows: BenchRow[] = [];
  for (const [shape, make] of Object.entries(SHAPES)) {
    const branch = make();
    const { ours } = await interleavedMedians(9, {
      ours: () => timeMs(() => [recapInput(branch), localRecap(branch)]),
    });
    const name = `input and local recap, 10,000 entries, ${shape}`;
    rows.push(budgetRow(name, ours, 10));
  }
  return rows;
}

// One extension loads before the recap and one after it, so the time between their handlers is the recap's.
const EVENTS = JSON.stringify(["input", "agent_start", "agent_settled"]);
const BEFORE = `export default (pi) => {
  for (const event of ${EVENTS}) pi.on(event, () => void (globalThis.began = performance.now()));
};`;
const AFTER = `export default (pi) => {
  let spent = 0;
  for (const event of ${EVENTS}) pi.on(event, () => void (spent += performance.now() - globalThis.began));
  pi.registerCommand("spent", { handler: (_, ctx) => { ctx.ui.notify(String(spent)); spent = 0; } });
};`;

async function turn(): Promise<BenchRow[]> {
  await using home = await createHome({
    features: ["recap"],
    laterExtensions: [AFTER],
    cache: "none",
    models: [{ id: "scripted-model", contextWindow: 10_000_000 }],
  });
  const header = { type: "session", version: 3, id: "bench", timestamp: new Date(0).toISOString(), cwd: home.project };
  const lines = [header, ...SHAPES["a task every 20 entries"]()].map((line) => `${JSON.stringify(line)}\n`);
  const pi = await startPi(home, { args: ["--session", home.write("s.jsonl", lines.join(""))], extensions: [BEFORE] });
  await pi.command("/session-recap on");
  const samples: number[] = [];
  for (let round = 0; round < 9; round++) {
    await pi.prompt(`Task ${round}`);
    samples.push(Number(await pi.command("/spent")));
  }
  const name = "added to a turn in real Pi, 10,000 entries";
  return [budgetRow(name, median(samples), 1)];
}

export const benches: Benches = { "recap building": building, "recap turn": turn };
