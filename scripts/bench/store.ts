import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Message } from "../../features/sessions/types.ts";
import { readTrace } from "../../features/trace/mod.ts";
import { createMasker } from "../../features/trace/store/mask.ts";
import { createTraceWriter } from "../../features/trace/store/trace_writer.ts";
import {
  type Benches,
  type BenchRow,
  createHome,
  type Home,
  interleavedMedians,
  measureNode,
  type ProcessUsage,
  sampleText,
  timeMs,
} from "../support/mod.ts";

const START = Date.UTC(2026, 0, 1);
const PARSE_EVERY_LINE = `for (const file of process.argv.slice(1)) {
  require("readline").createInterface({ input: require("fs").createReadStream(file) }).on("line", JSON.parse);
}`;

interface Files {
  session: string;
  trace: string;
}

const lines = (...records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join("");

function startFiles(home: Home): Files {
  return {
    session: home.write("session.jsonl", lines({ type: "session", version: 3, id: "long", cwd: home.project })),
    trace: home.write(join(".pi-traces", "long.jsonl"), ""),
  };
}

/** Saves a prompt and its answer in the session, and gives both with the prompt's entry id. */
function saveExchange(session: string, number: number): { prompt: Message; answer: Message; leaf: string } {
  const timestamp = START + number * 1000;
  const said = (role: string, length: number): Message => ({
    role,
    content: [{ type: "text", text: `${number} ${sampleText(number, length)}` }],
    timestamp,
  });
  const [prompt, answer, leaf] = [said("user", 3000), said("assistant", 400), `u${number}`];
  appendFileSync(
    session,
    lines(
      { type: "message", id: leaf, parentId: `a${number - 1}`, timestamp, message: prompt },
      { type: "message", id: `a${number}`, parentId: leaf, timestamp, message: answer },
    ),
  );
  return { prompt, answer, leaf };
}

/** A session whose context starts afresh every so many calls, as after a compaction. */
function writeRecorded(home: Home, calls: number, freshEvery: number): Files {
  const files = startFiles(home);
  const writer = createTraceWriter(createMasker(), { immutable: true });
  writer.header({ sessionId: "long" });
  const messages: Message[] = [];
  for (let number = 1; number <= calls; number++) {
    const { prompt, answer, leaf } = saveExchange(files.session, number);
    const [id, startedAt] = [`w-${number}`, answer.timestamp!];
    if (number % freshEvery === 1) messages.length = 0;
    messages.push(prompt);
    writer.call({ id, kind: "agent", source: "captured", model: "m", startedAt, parentEntryId: leaf });
    writer.request(id, "agent", { messages, payload: { model: "m", messages } });
    writer.attempt(id, { at: startedAt, status: 200, headers: { "content-type": "text/event-stream" } });
    writer.end(id, { status: "ok", toolNames: [], usage: null, endedAt: startedAt + 500, output: answer });
    messages.push(answer);
    appendFileSync(files.trace, writer.take());
  }
  return files;
}

/** A trace as pi-trace-viewer writes it, with the whole history twice in each call. */
function writeImported(home: Home, bytes: number): Files & { calls: number } {
  const files = startFiles(home);
  const messages: Message[] = [];
  let calls = 0;
  while (statSync(files.trace).size < bytes) {
    const { prompt, answer, leaf } = saveExchange(files.session, ++calls);
    const common = { callId: `c${calls}`, schemaVersion: 1, timestamp: answer.timestamp };
    messages.push(prompt);
    appendFileSync(
      files.trace,
      lines(
        { type: "call_started", ...common, kind: "agent", leafId: leaf },
        { type: "generic_context", ...common, context: { messages } },
        { type: "provider_request", ...common, payload: { messages } },
        { type: "call_completed", ...common, message: answer },
      ),
    );
    messages.push(answer);
  }
  return { ...files, calls };
}

async function commandRows(home: Home, { session, trace }: Files, last: number, title: string): Promise<BenchRow[]> {
  const node = (...args: string[]) => (): Promise<ProcessUsage> => measureNode(args, { env: home.env });
  const { parse, calls, show } = await interleavedMedians(5, {
    parse: node("-e", PARSE_EVERY_LINE, session, trace),
    calls: node(home.cli, "calls", session),
    show: node(home.cli, "show", session, String(last), "--payload"),
  });
  const against = "Node parsing each line of both files";
  return [
    { name: `calls, ${title}`, unit: "ms", ours: calls.wallMs, baseline: parse.wallMs, against, target: 3 },
    { name: `show, ${title}`, unit: "ms", ours: show.wallMs, baseline: parse.wallMs, against },
    { name: `show's peak memory, ${title}`, unit: "bytes", ours: show.peakBytes, baseline: parse.peakBytes, against },
  ];
}

async function recorded(title: string, freshEvery: number): Promise<BenchRow[]> {
  await using home = await createHome();
  const files = writeRecorded(home, 10_000, freshEvery);
  const whole = JSON.stringify(readTrace(files.session).payload(10_000));
  const { ours, parse } = await interleavedMedians(5, {
    ours() {
      const trace = readTrace(files.session);
      return timeMs(() => trace.payload(10_000));
    },
    parse: () => timeMs(() => JSON.parse(whole)),
  });
  return [
    ...await commandRows(home, files, 10_000, title),
    {
      name: `rebuilding the last payload, ${title}`,
      unit: "ms",
      ours,
      baseline: parse,
      against: "parsing it, stored whole",
    },
  ];
}

async function imported(): Promise<BenchRow[]> {
  await using home = await createHome();
  const files = writeImported(home, 600_000_000);
  return await commandRows(home, files, files.calls, "600 MB from pi-trace-viewer");
}

export const benches: Benches = {
  "10,000 calls": () => recorded("10,000 calls", 200),
  "10,000 calls in one chain": () => recorded("10,000 calls in one chain", Infinity),
  "pi-trace-viewer's trace": imported,
};
