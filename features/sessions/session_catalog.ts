import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import process from "node:process";
import { createPacer } from "../_shared/pacer.ts";
import { createFileSource } from "./file_source.ts";
import { lastActivity } from "./last_activity.ts";
import { parseHeader } from "./parse_header.ts";
import { sessionFolders } from "./pi_folders.ts";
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
  /** Its answers, compactions and branch summaries, on all branches. */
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
  /** Every session file: this project's first, then the last active first. Reads little more than each file's end. */
  files(signal?: AbortSignal): Promise<string[]>;
  /** A file's row, or `undefined` when it is gone, unreadable or no session. An unchanged row is the same object. */
  summary(file: string, signal?: AbortSignal): Promise<SessionSummary | undefined>;
}

/** What is known of a file at one size and time of change. */
interface Known {
  size: number;
  mtimeMs: number;
  ino: number;
  activity?: number;
  header?: SessionHeader;
  scanner?: SummaryScanner;
  summary?: SessionSummary;
}

/** Pi's name for a project's subfolder. Several projects can share one, so it can only rule a project out. */
const projectFolderName = (cwd: string): string => `--${cwd.replace(/^[/\\]/, "").replace(/[/\\:]/g, "-")}--`;

/** Creates a {@linkcode SessionCatalog}. It holds no handle or timer, so there is nothing to close. */
export function createSessionCatalog(scope: SessionScope = {}): SessionCatalog {
  const cwd = resolve(scope.cwd ?? process.cwd());
  const ownFolder = projectFolderName(cwd);
  const cache = new Map<string, Known>();
  const pace = createPacer();

  function look(file: string): Known {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error(`Cannot read "${file}": it is not a file`);
    const { size, mtimeMs, ino } = stats;
    const old = cache.get(file);
    if (old?.size === size && old.mtimeMs === mtimeMs && old.ino === ino) return old;
    const known: Known = { size, mtimeMs, ino };
    if (old?.scanner && size > old.size && ino === old.ino) {
      // Pi appends, but for migrating an old format, which changes the header.
      const { id, version } = headerOf(file, known);
      if (id === old.header!.id && version === old.header!.version) known.scanner = old.scanner;
    }
    cache.set(file, known);
    return known;
  }

  const headerOf = (file: string, known: Known): SessionHeader => known.header ??= parseHeader(createFileSource(file));
  const startOf = (file: string, known: Known): number =>
    Date.parse(headerOf(file, known).timestamp ?? "") || Math.floor(known.mtimeMs);

  function isThisProject(file: string, known: Known): boolean {
    const folder = basename(dirname(file));
    if (folder !== ownFolder && /^--.*--$/.test(folder)) return false;
    const project = headerOf(file, known).cwd;
    return !!project && resolve(project) === cwd;
  }

  async function summarize(file: string, signal?: AbortSignal): Promise<SessionSummary> {
    const known = look(file);
    if (known.summary) return known.summary;
    const header = headerOf(file, known);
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
      isThisProject: isThisProject(file, known),
      ...scanner.totals,
      lastActivity: scanner.totals.lastActivity ?? startOf(file, known),
    };
  }

  return {
    async files(signal) {
      const found = new Set(sessionFiles(scope.folders ?? sessionFolders(cwd)));
      for (const file of cache.keys()) if (!found.has(file)) cache.delete(file);
      const ranked: { file: string; group: number; activity: number }[] = [];
      for (const file of found) {
        await pace();
        signal?.throwIfAborted();
        try {
          const known = look(file);
          known.activity ??= lastActivity(createFileSource(file), known.size) ?? startOf(file, known);
          ranked.push({ file, group: isThisProject(file, known) ? 0 : 1, activity: known.activity });
        } catch (error) {
          skipUnreadable(error);
        }
      }
      ranked.sort((a, b) => a.group - b.group || b.activity - a.activity || (a.file < b.file ? 1 : -1));
      return ranked.map(({ file }) => file);
    },
    summary: (file, signal) =>
      summarize(file, signal).catch((error) => {
        signal?.throwIfAborted();
        return skipUnreadable(error);
      }),
  };
}
