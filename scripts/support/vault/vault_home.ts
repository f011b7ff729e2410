import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createHome, type Home, type HomeOptions } from "../create_home.ts";
import type { ProviderRequest } from "../provider/types.ts";
import type { Pi } from "../start_pi.ts";
import { waitFor } from "../wait_for.ts";

/** A Pi session, as `pi.state()` names it. */
export interface SessionPlace {
  sessionId: string;
  sessionFile?: string;
}

/** A home whose project is a Claudian vault. */
export interface VaultHome extends Home {
  metaFolder: string;
  traceFolder: string;
  traceFile(session: SessionPlace): string;
  metaFile(session: SessionPlace): string;
  /** Saves the session's conversation as Claudian does. */
  saveMeta(session: SessionPlace, title: string, status?: "pending" | "success"): void;
  titleOf(session: SessionPlace): string;
}

export const isRecapCall = (request: ProviderRequest): boolean => request.body.includes("You label a coding session");

/** Creates a {@linkcode VaultHome}. By default its name has a space and CJK, and recap calls get `Recap <number>`. */
export async function createVaultHome(options: HomeOptions = {}): Promise<VaultHome> {
  const home = await createHome({
    projectName: "my 笔记 vault",
    script: (request) => isRecapCall(request) ? `Recap ${request.number}` : `Reply ${request.number}.`,
    ...options,
  });
  const metaFolder = join(home.project, ".claudian", "sessions");
  const traceFolder = join(home.project, ".pi-traces");
  mkdirSync(metaFolder, { recursive: true });
  const metaFile = ({ sessionId }: SessionPlace): string => join(metaFolder, `conv-${sessionId}.meta.json`);
  return {
    ...home,
    metaFolder,
    traceFolder,
    metaFile,
    traceFile: ({ sessionId }) => join(traceFolder, `${sessionId}.jsonl`),
    saveMeta({ sessionId, sessionFile }, title, status = "success") {
      home.write(metaFile({ sessionId }), {
        id: `conv-${sessionId}`,
        providerId: "pi",
        title,
        titleGenerationStatus: status,
        createdAt: 1,
        lastActivityAt: 2,
        sessionId,
        providerState: { sessionId, sessionFile },
      });
    },
    titleOf: (session) => JSON.parse(readFileSync(metaFile(session), "utf8")).title,
  };
}

/** The recap line that Pi shows. */
export const recapLine = (pi: Pi): string | undefined => pi.widgets.get("session-synopsis")?.join("\n");

/** The warnings and errors that Pi has shown. */
export const complaints = (pi: Pi): string[] =>
  pi.notices.filter(({ level }) => level !== "info").map(({ message }) => message);

export async function waitForName(pi: Pi, name: string): Promise<void> {
  await waitFor(async () => (await pi.state()).sessionName === name, `the session to be named "${name}"`);
}

/** Gives all three features work: a turn, a title from Claudian and a recap from the model. */
export async function useEveryFeature(home: VaultHome, pi: Pi, title: string): Promise<Required<SessionPlace>> {
  const { sessionId, sessionFile } = await pi.state();
  const session = { sessionId, sessionFile: sessionFile! };
  home.saveMeta(session, title);
  await pi.prompt(`Tell me about ${title}`);
  await waitForName(pi, title);
  await refreshRecap(pi);
  return session;
}

/** Runs `/session-recap refresh`, and waits for a new line from the model. */
export async function refreshRecap(pi: Pi): Promise<void> {
  const before = recapLine(pi);
  await pi.send({ type: "prompt", message: "/session-recap refresh" });
  await waitFor(
    () => recapLine(pi) !== before && /Recap \d+/.test(recapLine(pi) ?? ""),
    () => `a new recap, not "${recapLine(pi)}"; Pi said ${JSON.stringify(pi.notices)}`,
  );
}

/** Starts the viewer, and gives a function that asks its API about the open session. */
export async function openViewer(pi: Pi): Promise<(route: string, query?: Record<string, string>) => Promise<unknown>> {
  const said = await pi.command("/trace-view");
  const address = /http:\S+/.exec(said);
  if (!address) throw new Error(`Cannot open the viewer: Pi said "${said}"`);
  const { origin, searchParams } = new URL(address[0]);
  return async (route, query) => {
    const session = (await pi.state()).sessionId;
    const search = new URLSearchParams({ token: searchParams.get("token")!, session, ...query });
    const response = await fetch(`${origin}/api/${route}?${search}`);
    if (!response.ok) throw new Error(`Cannot get "${route}" from the viewer: ${await response.text()}`);
    return await response.json();
  };
}
