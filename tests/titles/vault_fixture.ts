import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createTempFolder } from "../../scripts/support/temp_folder.ts";

export type Json = Record<string, unknown>;

export const DEVICE = `device-${"a".repeat(64)}`;
export const OTHER_DEVICE = `device-${"b".repeat(64)}`;
export const SESSION_TIME = new Date("2026-01-02T03:04:05.678Z");

export interface SessionFile {
  id: string;
  file: string;
}

export const jsonLines = (...entries: Json[]) => entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
export const readJson = (path: string): Json => JSON.parse(readFileSync(path, "utf8"));
export const readEntries = (file: string): Json[] =>
  readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
export const namesIn = (file: string) =>
  readEntries(file).filter(({ type }) => type === "session_info").map(({ name }) => name);

export function messageEntry(id: string, parentId: string | null, text = `Message ${id}`): Json {
  const message = { role: "user", content: [{ type: "text", text }], timestamp: 1 };
  return { type: "message", id, parentId, timestamp: SESSION_TIME.toISOString(), message };
}

export function nameEntry(id: string, parentId: string, name: string): Json {
  return { type: "session_info", id, parentId, timestamp: SESSION_TIME.toISOString(), name };
}

/** The fields by which a meta names its session. */
export const linkTo = ({ id, file }: SessionFile): Json => ({
  sessionId: id,
  providerState: { sessionId: id, sessionFile: file },
});

/** The text and modification time of every file below a folder. */
export function snapshot(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return Object.fromEntries(
    files.filter((file) => statSync(file).isFile())
      .map((file) => [file, `${statSync(file).mtimeMs} ${readFileSync(file, "latin1")}`]),
  );
}

/** Makes `path` a vault whose sessions go to `sessionFolder`. */
export function vaultAt(path: string, sessionFolder = join(path, ".pi", "agent", "sessions")) {
  const metas = join(path, ".claudian", "sessions");
  mkdirSync(metas, { recursive: true });
  let count = 0;

  function write(file: string, text: string | Uint8Array): string {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }

  const vault = {
    path,
    metas,
    write,
    /** The path of a file among the metas: at the top level, or in a device's folder. */
    at: (name: string, device?: string) => device ? join(metas, "devices", device, name) : join(metas, name),
    /** Writes a session of two messages, `m1` and `m2`. */
    session({ name, version = 3, folder = sessionFolder }: { name?: string; version?: number; folder?: string } = {}) {
      const id = crypto.randomUUID();
      const header = { type: "session", version, id, timestamp: SESSION_TIME.toISOString(), cwd: path };
      const named = name === undefined ? [] : [nameEntry("n1", "m2", name)];
      const file = join(folder, `2026-01-02T03-04-05-678Z_${id}.jsonl`);
      write(file, jsonLines(header, messageEntry("m1", null), messageEntry("m2", "m1"), ...named));
      utimesSync(file, SESSION_TIME, SESSION_TIME);
      return { id, file };
    },
    /** Writes a meta whole, as Claudian 2.2.4 does. */
    meta(fields: Json, device?: string): string {
      const meta = { id: `conv-${String(++count).padStart(4, "0")}`, providerId: "pi", createdAt: 1, ...fields };
      return write(vault.at(`${meta.id}.meta.json`, device), JSON.stringify(meta, null, 2));
    },
    /** Writes a session and a meta that names it. */
    pair(name: string | undefined, title: string, fields: Json = {}, device?: string) {
      const session = vault.session({ name });
      return { ...session, meta: vault.meta({ title, ...linkTo(session), ...fields }, device) };
    },
  };
  return vault;
}

/** A vault in a temporary folder whose name has a space and CJK. */
export function tempVault() {
  const folder = createTempFolder();
  return { ...vaultAt(join(folder.path, "my 笔记")), outside: folder.path, [Symbol.dispose]: folder[Symbol.dispose] };
}
