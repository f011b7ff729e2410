import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ByteSource } from "../../sessions/byte_source.ts";
import { createFileSource } from "../../sessions/file_source.ts";
import { parseHeader } from "../../sessions/parse_header.ts";
import { sessionFolders } from "../../sessions/pi_folders.ts";
import { idInFileName, sessionFiles } from "../../sessions/session_files.ts";
import type { SessionHeader } from "../../sessions/types.ts";
import { matchStrength, realPath } from "../claudian/match_session.ts";
import type { Meta } from "../claudian/read_meta.ts";

/** A conversation's session, and how surely it is that conversation's. */
export interface LocatedSession {
  file: string;
  /** The file at the size that it had when it was found. */
  source: ByteSource;
  header: SessionHeader;
  strength: number;
}

/** The folders where Pi, and Claudian for it, keep a vault's sessions. */
export function vaultSessionFolders(vault: string): string[] {
  return [...sessionFolders(vault), join(vault, ".pi", "agent", "sessions")];
}

function indexById(vault: string): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const file of sessionFiles(vaultSessionFolders(vault))) {
    const id = idInFileName(file);
    index.set(id, [...index.get(id) ?? [], file]);
  }
  return index;
}

/** Gives a function that finds a conversation's session: by id first, then by file. It throws when all that it finds is no session. */
export function createSessionLocator(vault: string): (meta: Meta) => LocatedSession | undefined {
  let index: Map<string, string[]> | undefined;

  function* candidates(meta: Meta): Generator<string> {
    yield* meta.sessionFiles;
    for (const id of meta.sessionIds) yield* (index ??= indexById(vault)).get(id) ?? [];
  }

  return (meta) => {
    let byFile: LocatedSession | undefined;
    let problem: unknown;
    for (const candidate of candidates(meta)) {
      try {
        const file = realPath(candidate);
        const { read, size } = createFileSource(file);
        const bytes = size();
        const source = { name: file, read, size: () => bytes };
        const header = parseHeader(source);
        const strength = matchStrength(meta, { id: header.id, file });
        if (strength > 0 && meta.sessionIds.includes(header.id)) return { file, source, header, strength };
        if (strength > 0) byFile ??= { file, source, header, strength };
      } catch (error) {
        if (existsSync(candidate)) problem ??= error;
      }
    }
    if (!byFile && problem) throw problem;
    return byFile;
  };
}
