import { statSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";
import { createPacer } from "../_shared/pacer.ts";
import { entryTime } from "./entry_time.ts";
import { createFileSource } from "./file_source.ts";
import { lastActivity } from "./last_activity.ts";
import { isSameHeader } from "./parse_header.ts";
import { sessionFolders } from "./pi_folders.ts";
import { readHeader } from "./read_header.ts";
import { sessionFiles } from "./session_files.ts";
import { skipUnreadable } from "./skip_unreadable.ts";
import { createSummaryScanner, type SummaryScanner } from "./summary_scanner.ts";
import type { SessionHeader } from "./types.ts";

/** A session's row in a list. Texts are on one line, cut at 300 characters. */
export interface SessionSummary {
  /** The session's id. */
  id: string;
  /** Its file. */
  file: string;
  /** The name that Pi shows. */
  name?: string;
  /** The first thing that the user wrote. */
  firstPrompt?: string;
  /** The newest recap on the current branch. */
  recap?: string;
  /** The project folder. */
  project?: string;
  /** Whether that is the project which the list was asked from. */
  isThisProject: boolean;
  /** The last prompt or answer, in epoch milliseconds; without one, when the session began. A rename is no activity. */
  lastActivity: number;
  /** The calls that its file shows, on all branches. Each usage entry, such as a recap's, counts as one. */
  calls: number;
  /** US dollars on all branches, as Pi's `/session` adds them up. */
  cost: number;
}

/** Where to look for sessions. */
export interface SessionScope {
  /** The project whose sessions come first, and whose settings count. By default the current folder. */
  cwd?: string;
  /** The folders to look in. By default, all that Pi's environment and settings name. */
  folders?: readonly string[];
}

/** Lists sessions again and again, reading only what changed. It never holds up the event loop for long. */
export interface SessionCatalog {
  /** Every wanted session file: this project's first, then the last active first. Reads only each file's two ends. */
  files(signal?: AbortSignal, isWanted?: (file: string) => boolean): Promise<string[]>;
  /** A file's row, or `undefined` when it is gone, unreadable or no session. An unchanged row is the same object. */
  summary(file: string, signal?: AbortSignal): Promise<SessionSummary | undefined>;
}

/** What is known of a file at one size and time of change. */
interface Known {
  size: number;
  mtimeMs: number;
  ino: number;
  header: SessionHeader;
  isThisProject: boolean;
  lastActivity: number;
  scanner?: SummaryScanner;
  summary?: SessionSummary;
}

/** Creates a {@linkcode SessionCatalog}. It holds no handle or timer, so there is nothing to close. */
export function createSessionCatalog(scope: SessionScope = {}): SessionCatalog {
  const cwd = resolve(scope.cwd ?? process.cwd());
  const cache = new Map<string, Known>();
  const pace = createPacer();

  /** Throws when the file is no session. */
  function look(file: string): Known {
    const { size, mtimeMs, ino } = statSync(file);
    const old = cache.get(file);
    if (old?.size === size && old.mtimeMs === mtimeMs && old.ino === ino) return old;
    const header = readHeader(file);
    const hasGrown = old && size > old.size && ino === old.ino && isSameHeader(header, old.header);
    const known: Known = {
      size,
      mtimeMs,
      ino,
      header,
      isThisProject: !!header.cwd && resolve(header.cwd) === cwd,
      lastActivity: lastActivity(file) ?? (entryTime(header) || Math.floor(mtimeMs)),
      scanner: hasGrown ? old.scanner : undefined,
    };
    cache.set(file, known);
    return known;
  }

  async function summarize(file: string, signal?: AbortSignal): Promise<SessionSummary> {
    const known = look(file);
    if (known.summary) return known.summary;
    const { header, isThisProject, lastActivity } = known;
    let scanner = known.scanner;
    do {
      if (!scanner || scanner.lostBranch) scanner = createSummaryScanner(createFileSource(file), header);
      known.scanner = scanner;
      await pace();
      signal?.throwIfAborted();
    } while (scanner.advance() || scanner.lostBranch);
    return known.summary ??= {
      id: header.id,
      file,
      project: header.cwd,
      isThisProject,
      lastActivity,
      ...scanner.totals,
    };
  }

  return {
    async files(signal, isWanted = () => true) {
      const found = new Set(sessionFiles(scope.folders ?? sessionFolders(cwd)));
      for (const file of cache.keys()) if (!found.has(file)) cache.delete(file);
      const ranked: [string, Known][] = [];
      for (const file of found) {
        await pace();
        signal?.throwIfAborted();
        try {
          if (isWanted(file)) ranked.push([file, look(file)]);
        } catch (error) {
          skipUnreadable(error);
        }
      }
      ranked.sort(([fileA, a], [fileB, b]) =>
        Number(b.isThisProject) - Number(a.isThisProject) || b.lastActivity - a.lastActivity || (fileA < fileB ? 1 : -1)
      );
      return ranked.map(([file]) => file);
    },
    summary: (file, signal) =>
      summarize(file, signal).catch((error) => {
        signal?.throwIfAborted();
        return skipUnreadable(error);
      }),
  };
}
