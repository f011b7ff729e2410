import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Benches,
  type BenchRow,
  createHome,
  type Home,
  interleavedMedians,
  runOrThrow,
  runStandardSession,
  sampleText,
  timeMs,
} from "../support/mod.ts";
import type { StandardSessionOptions } from "../support/standard_session.ts";

const CORPUS_BYTES = 500 * 1024 * 1024;
const PROJECTS = 20;
const SEARCH_TARGET = 0.33;
const EXPORT_TARGET = 3;

// The least that a search without a prefilter would do: it does not even look at the text.
const PARSE_EVERY_LINE = `
const { readdirSync, readFileSync } = require("node:fs");
for (const name of readdirSync(process.argv[1], { recursive: true })) {
  if (!name.endsWith(".jsonl")) continue;
  for (const line of readFileSync(process.argv[1] + "/" + name, "utf8").split("\\n")) if (line) JSON.parse(line);
}`;

/** The lines after the header of a session that real Pi wrote. */
async function realEntries(options: StandardSessionOptions): Promise<string> {
  await using session = await runStandardSession({ ...options, load: "bare" });
  return readFileSync(session.sessionFile, "utf8").replace(/^.*\n/, "");
}

/** The same session with its sample texts in Chinese, a character for each word. */
function inChinese(entries: string): string {
  const character = (word: string): string =>
    String.fromCharCode(0x4e00 + [...word].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 20_000, 0));
  return entries.replace(/(?<=Sample -?\d+:)[^"]+/g, (text) => text.replace(/ ?(?<!\\)[a-z]+/g, character));
}

/** Writes sessions with these entries, in several projects. One in fifty ends with a prompt that holds `planted`. */
function writeSessions(home: Home, count: number, entries: string, planted: string): void {
  for (let index = 0; index < count; index++) {
    const project = `project-${index % PROJECTS}`;
    const folder = join(home.agent, "sessions", `--${project}--`);
    const timestamp = new Date(Date.UTC(2026, 0, 1) + index * 60_000).toISOString();
    const header = { type: "session", version: 3, id: `s${index}`, timestamp, cwd: join(home.path, project) };
    const content = `${sampleText(index, 80)} ${index % 50 === 0 ? planted : ""}`;
    const last = { type: "message", id: "last", parentId: null, timestamp, message: { role: "user", content } };
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `s${index}.jsonl`), `${JSON.stringify(header)}\n${entries}${JSON.stringify(last)}\n`);
  }
}

interface Search {
  name: string;
  phrase: string;
  /** Whether every session holds it, not only one in fifty. */
  isCommon?: boolean;
}

/** Times whole processes, with the files in the system's cache, and checks what each search finds. */
async function searching(
  { entries, count }: { entries: string; count?: number },
  searches: Search[],
  target?: number,
): Promise<BenchRow[]> {
  await using home = await createHome();
  const sessions = count ?? Math.ceil(CORPUS_BYTES / new Blob([entries]).size);
  const planted = searches.flatMap(({ phrase, isCommon }) => isCommon ? [] : phrase.toUpperCase()).join(", ");
  writeSessions(home, sessions, entries, planted);
  const node = (...args: string[]): Promise<string> =>
    runOrThrow(["node", ...args], { cwd: home.project, env: home.env });
  const search = ({ phrase, isCommon }: Search) => (): Promise<number> =>
    timeMs(async () => {
      const found = JSON.parse(await node(home.cli, "search", phrase, "--json")).length;
      const expected = isCommon ? sessions : Math.ceil(sessions / 50);
      if (found !== expected) throw new Error(`"${phrase}" was found in ${found} sessions, not ${expected}`);
    });
  const times = await interleavedMedians<string, number>(3, {
    parsing: () => timeMs(() => node("-e", PARSE_EVERY_LINE, join(home.agent, "sessions"))),
    ...Object.fromEntries(searches.map((each) => [each.name, search(each)])),
  });
  return searches.map(({ name }) => ({
    name,
    unit: "ms",
    ours: times[name],
    baseline: times.parsing,
    against: "parsing every line",
    target,
  }));
}

async function exporting(label: string, options: StandardSessionOptions): Promise<BenchRow[]> {
  await using session = await runStandardSession(options);
  const { home, sessionFile } = session;
  const exportedBytes = async (file: string): Promise<number> => {
    const args = ["node", home.cli, "export", file, "--json"];
    return JSON.parse(await runOrThrow(args, { cwd: home.project, env: home.env })).bytes;
  };
  const viewerBytes = await exportedBytes(home.write("empty.jsonl", `{"type":"session","version":3,"id":"empty"}\n`));
  const run = (command: string) => (): Promise<number> =>
    timeMs(() => runOrThrow(["node", home.cli, command, sessionFile], { cwd: home.project, env: home.env }));
  const times = await interleavedMedians(3, { ours: run("export"), calls: run("calls") });
  return [{
    name: `export of ${label}, less the viewer`,
    unit: "bytes",
    ours: await exportedBytes(sessionFile) - viewerBytes,
    baseline: statSync(sessionFile).size,
    against: "session file",
    target: EXPORT_TARGET,
  }, { name: `export of ${label}, time`, unit: "ms", ours: times.ours, baseline: times.calls, against: "calls" }];
}

export const benches: Benches = {
  "search 500 MB, English": async () =>
    await searching({ entries: await realEntries({ calls: 300 }) }, [
      { name: "search 500 MB, a rare phrase", phrase: "rate limiter" },
      { name: "search 500 MB, a rare phrase of common words", phrase: "the session of the record of the worker" },
      { name: "search 500 MB, short words", phrase: "go up" },
      { name: "search 500 MB, a Russian word", phrase: "привет" },
      { name: "search 500 MB, a word in every session", phrase: "parser", isCommon: true },
    ], SEARCH_TARGET),
  "search 500 MB, Chinese": async () =>
    await searching({ entries: inChinese(await realEntries({ calls: 300 })) }, [
      { name: "search 500 MB of Chinese", phrase: "提示缓存" },
    ], SEARCH_TARGET),
  "search 500 MB, images": async () =>
    await searching({ entries: await realEntries({ calls: 100, images: true }) }, [
      { name: "search 500 MB with images", phrase: "rate limiter" },
    ], SEARCH_TARGET),
  "search tiny sessions": async () =>
    await searching({ entries: (await realEntries({ calls: 5 })).match(/^(.*\n){2}/)![0], count: 20_000 }, [
      { name: "search 20,000 tiny sessions", phrase: "rate limiter" },
    ]),
  "export 300 calls": () => exporting("300 calls", { calls: 300 }),
  "export 1,000 calls": () => exporting("1,000 calls", { calls: 1000, api: "anthropic-messages", compactEvery: 100 }),
  "export with images": () => exporting("100 calls with images", { calls: 100, images: true }),
};
