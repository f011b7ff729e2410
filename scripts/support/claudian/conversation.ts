import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Home } from "../create_home.ts";
import { type Pi, type RpcOptions, startPi } from "../start_pi.ts";

type Fields = Record<string, unknown>;

export interface ConversationOptions extends RpcOptions {
  /** `top` saves as Claudian 2.2.4 does: indented, in place. `device` saves as later ones do: compact, by a rename. */
  layout?: "top" | "device";
  /** By default the home's project. */
  vault?: string;
  /** Set to false for a Claudian whose title generation is switched off. */
  generatesTitles?: boolean;
  /** What the meta starts with. */
  fields?: Fields;
}

/** Stands in for one conversation in Claudian, which loads its meta once and saves it whole from memory. */
export interface Conversation {
  metaFile: string;
  /** The Pi that the last message went to. */
  readonly pi: Pi;
  readonly session: { id: string; file: string };
  /** The meta as its file has it. */
  onDisk(): Fields;
  /** Changes fields in memory, and saves. */
  save(fields?: Fields): void;
  /** Does all that comes before a message goes out: the fallback title, `pending`, and Pi's start. */
  prepare(message: string): Promise<Pi>;
  /** Saves the link to the session, which Claudian does after a turn. */
  link(): Promise<void>;
  /** A whole turn. */
  send(message: string): Promise<void>;
  /** Ends title generation: the title is saved first, and the status after it. */
  generated(title: string): void;
  /** Reads the meta again, as a plugin reload does. */
  reload(): void;
  /** Ends Pi as Claudian does. The next message resumes the session in a new one. */
  close(): Promise<void>;
}

const DEVICE = `device-${"d".repeat(64)}`;

function fallbackTitle(message: string): string {
  const sentence = message.split(/[.!?\n]/)[0].trim();
  return sentence.length > 50 ? `${sentence.slice(0, 50)}...` : sentence;
}

/** Creates a conversation, with a date for its title. */
export function createConversation(home: Home, options: ConversationOptions = {}): Conversation {
  const { layout = "top", vault = home.project, generatesTitles = true } = options;
  const id = `conv-${Date.now()}-${crypto.randomUUID().slice(0, 8)}`;
  const metaFile = join(
    vault,
    ".claudian",
    "sessions",
    ...layout === "top" ? [] : ["devices", DEVICE],
    `${id}.meta.json`,
  );
  let meta: Fields = { id, providerId: "pi", title: "Aug 23, 02:05 PM", createdAt: Date.now(), sessionId: null };
  let pi: Pi | undefined;
  let isRunning = false;
  const state = (): Record<string, string> => meta.providerState as Record<string, string> ?? {};

  const conversation: Conversation = {
    metaFile,
    get pi() {
      return pi!;
    },
    get session() {
      return { id: state().sessionId, file: state().sessionFile };
    },
    onDisk: () => JSON.parse(readFileSync(metaFile, "utf8")),
    save(fields) {
      meta = { ...meta, ...fields };
      if (layout === "top") return writeFileSync(metaFile, JSON.stringify(meta, null, 2));
      const temporary = join(dirname(metaFile), `.claudian-${crypto.randomUUID()}.tmp`);
      writeFileSync(temporary, JSON.stringify(meta));
      renameSync(temporary, metaFile);
    },
    async prepare(message) {
      if (isRunning) return pi!;
      const { sessionFile } = state();
      if (!sessionFile) {
        conversation.save({ title: fallbackTitle(message) });
        if (generatesTitles) conversation.save({ titleGenerationStatus: "pending" });
      }
      const resume = sessionFile ? ["--session", sessionFile] : [];
      const args = ["--system-prompt", "You work in an Obsidian vault.", ...resume, ...options.args ?? []];
      isRunning = true;
      return pi = await startPi(home, { cwd: vault, ...options, args });
    },
    async link() {
      const { sessionId, sessionFile } = await pi!.state();
      conversation.save({
        lastActivityAt: Date.now(),
        sessionId,
        providerState: { ...state(), sessionId, sessionFile },
      });
    },
    async send(message) {
      await (await conversation.prepare(message)).prompt(message);
      await conversation.link();
    },
    generated(title) {
      conversation.save({ title });
      conversation.save({ titleGenerationStatus: "success" });
    },
    reload: () => void (meta = conversation.onDisk()),
    async close() {
      isRunning = false;
      await pi!.kill("SIGTERM");
    },
  };
  mkdirSync(dirname(metaFile), { recursive: true });
  conversation.save(options.fields);
  return conversation;
}
