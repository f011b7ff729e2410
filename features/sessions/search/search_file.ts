import { isRecord } from "../../_shared/is_record.ts";
import { quotedWord } from "../byte_pattern.ts";
import { createFileSource } from "../file_source.ts";
import { lastActivity } from "../last_activity.ts";
import { createLineReader } from "../line_reader.ts";
import { type MatchingLine, visitMatchingLines } from "../matching_lines.ts";
import { messageText } from "../message_text.ts";
import { parseLine } from "../parse_line.ts";
import { positionalId } from "../parse_session.ts";
import { readHeader } from "../read_header.ts";
import { rowText } from "../row_text.ts";
import type { Message } from "../types.ts";
import { entryHit } from "./entry_hit.ts";
import type { PhrasePatterns } from "./phrase_patterns.ts";
import type { SearchHit, SearchResult } from "./types.ts";

const USER_LINE = quotedWord("user");
const NAMING_LINE = quotedWord("session_info");

type Pace = () => Promise<void>;

interface Found {
  hit: Omit<SearchHit, "entryId">;
  id: unknown;
  offset: number;
}

/** The ids that the session reader gives to entries without one, which takes counting all the entries before them. */
async function positionalIds(file: string, offsets: number[], pace: Pace): Promise<Map<number, string>> {
  const ids = new Map(offsets.map((offset) => [offset, ""]));
  const last = offsets.reduce((a, b) => Math.max(a, b), -1);
  let position = 0;
  const lines = createLineReader(createFileSource(file), {
    line(bytes, offset) {
      if (ids.has(offset)) ids.set(offset, positionalId(position));
      if (offset < last && parseLine(bytes)) position++;
    },
    skip() {},
  });
  while (lines.position() <= last && lines.advance(256 * 1024)) await pace();
  return ids;
}

async function firstPrompt(file: string, pace: Pace): Promise<string | undefined> {
  let prompt: string | undefined;
  await visitMatchingLines(file, USER_LINE, pace, ({ record: { message } }) => {
    if (isRecord(message) && message.role === "user") prompt = rowText(messageText(message as Message));
    return prompt === undefined;
  });
  return prompt;
}

/** Searches one file for up to `limit` hits. Gives `undefined` without a hit, and throws when it is no session. */
export async function searchFile(
  file: string,
  { inJson, inText }: PhrasePatterns,
  limit: number,
  pace: Pace,
): Promise<SearchResult | undefined> {
  const found: Found[] = [];
  const toFound = ({ record, offset }: MatchingLine): Found | undefined => {
    const hit = entryHit(record, inText);
    return hit && { hit, id: record.id, offset };
  };
  let hasMatchingName = false;
  await visitMatchingLines(file, inJson, pace, (line) => {
    const next = toFound(line);
    if (next?.hit.kind === "name") hasMatchingName = true;
    else if (next) {
      // A recap is written again after each turn, and its newest wording is enough.
      const older = next.hit.kind === "recap" ? found.findIndex(({ hit }) => hit.kind === "recap") : -1;
      if (older >= 0) found.splice(older, 1);
      found.push(next);
    }
    return found.length <= limit;
  });
  if (found.length === 0 && !hasMatchingName) return undefined;

  const header = readHeader(file);
  let naming: MatchingLine | undefined;
  await visitMatchingLines(file, NAMING_LINE, pace, (line) => {
    if (line.record.type === "session_info") naming = line;
  });
  const inName = naming && toFound(naming);
  if (inName) found.unshift(inName);
  if (found.length === 0) return undefined;

  const shown = found.slice(0, limit);
  const lacksId = shown.filter(({ id }) => header.version < 2 || typeof id !== "string");
  const ids = await positionalIds(file, lacksId.map(({ offset }) => offset), pace);
  const name = rowText(naming?.record.name);
  return {
    id: header.id,
    file,
    name,
    firstPrompt: name === undefined ? await firstPrompt(file, pace) : undefined,
    project: header.cwd,
    lastActivity: lastActivity(file),
    hits: shown.map(({ hit, id, offset }) => ({ entryId: ids.get(offset) ?? id as string, ...hit })),
    hasMore: found.length > limit,
  };
}
