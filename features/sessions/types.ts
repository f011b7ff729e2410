// Pi's own types are not used here: the library has to type-check with no Pi installed.

/** Tokens and cost of one model call, as Pi reports them. */
export interface Usage {
  /** Prompt tokens that were neither read from the cache nor written to it. */
  input: number;
  /** Generated tokens, reasoning included. */
  output: number;
  /** Prompt tokens read from the cache. */
  cacheRead: number;
  /** Prompt tokens written to the cache. */
  cacheWrite: number;
  /** All tokens. */
  totalTokens: number;
  /** US dollars. */
  cost: { input: number; output: number; cacheRead: number; cacheWrite: number; total: number };
}

/** A part of a message. Which fields it has depends on `type`. */
export interface ContentBlock {
  /** `text`, `thinking`, `image`, `toolCall`, or one that a later Pi adds. */
  type: string;
  /** Of a `text` block. */
  text?: string;
  /** Of a `thinking` block. */
  thinking?: string;
  /** Of an `image` block, in base64. */
  data?: string;
  /** Of an `image` block. */
  mimeType?: string;
  /** Of a `toolCall` block. */
  id?: string;
  /** Of a `toolCall` block. */
  name?: string;
  /** Of a `toolCall` block. */
  arguments?: unknown;
  /** Whatever else Pi stored. */
  [field: string]: unknown;
}

/** A tool as it is declared to the model. */
export interface ToolDefinition {
  /** What the model calls it by. */
  name: string;
  /** What the model is told it does. */
  description?: string;
  /** Its JSON Schema. */
  parameters?: unknown;
}

/** A Pi message. Pi's `message-types.md` lists the fields of each role. */
export interface Message {
  /** `system`, `user`, `assistant`, `toolResult`, `bashExecution`, `custom`, `branchSummary` or `compactionSummary`. */
  role: string;
  /** Absent from shell runs and summaries. */
  content?: string | ContentBlock[];
  /** Epoch milliseconds. */
  timestamp?: number;
  /** Whatever else Pi stored. A file may hold anything here, so check before use. */
  [field: string]: unknown;
}

/** The first line of a session file. */
export interface SessionHeader {
  /** The session's id. Pi does not check it, so it is unsafe in a path. */
  id: string;
  /** The format, 1 to 3. */
  version: number;
  /** When the session began, in ISO 8601. */
  timestamp?: string;
  /** The project folder. */
  cwd?: string;
  /** The file that this session was forked or cloned from. */
  parentSession?: string;
}

/** A node of the session tree. Pi's `session-format.md` lists the fields of each type. */
export interface SessionEntry {
  /** `message`, `compaction`, `branch_summary`, `custom` and so on. */
  type: string;
  /** Unique in the session. Format 1 has no ids, so its entries get ids from their positions. */
  id: string;
  /** An earlier entry, or `null` for a root. */
  parentId: string | null;
  /** ISO 8601. */
  timestamp?: string;
  /** Present exactly when `type` is `message`. */
  message?: Message;
  /** Whatever else Pi stored. A file may hold anything here, so check before use. */
  [field: string]: unknown;
}
