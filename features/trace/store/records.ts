// The lines of a trace file. docs/trace-format.md is the reference.
import type { CallKind, CallSource, CallStatus, ToolRun } from "../types.ts";

/** The format that this release writes, and the newest that it reads. */
export const TRACE_VERSION = 1;
/** The length of a value's id: 84 bits of its SHA-256, in base64url. */
export const VALUE_ID_LENGTH = 14;
/** The keys that make a one-key object an instruction to the reader. */
export const OPERATORS: ReadonlySet<string> = new Set(["$", "$join", "$json", "$raw", "$same", "$patch", "$list"]);

/** JSON in which a one-key object with a key from {@linkcode OPERATORS} stands for another value. */
export type Encoded = unknown;

/** A step of `$list`: a range of the base's items, or new items. */
export type ListStep = { copy: [start: number, end: number] } | { add: Encoded[] };

export interface HeaderRecord {
  type: "trace";
  version: number;
  sessionId: string;
  cwd?: string;
  sessionFile?: string;
}

export interface CallRecord {
  type: "call";
  /** `<writer>-<count>`. */
  id: string;
  kind: CallKind;
  /** Absent means `captured`. */
  source?: CallSource;
  inherited?: boolean;
  at: number;
  leaf?: string;
  /** The provider, model, API, thinking level and catalog facts. */
  model: Encoded;
  /** The `summary` record that it serves. */
  summary?: string;
  prompt?: string;
  masked?: number;
}

export interface RequestRecord {
  type: "request";
  call: string;
  base?: string;
  context?: Encoded;
  payload?: Encoded;
  masked?: number;
}

export interface AttemptRecord {
  type: "attempt";
  call: string;
  at: number;
  status: number;
  headers: Encoded;
  masked?: number;
}

export interface EndRecord {
  type: "end";
  call: string;
  status: Exclude<CallStatus, "running">;
  at?: number;
  firstTokenAt?: number;
  /** The answer's own timestamp, by which its session entry is found. */
  answerAt?: number;
  /** Given only where the entry was already known. */
  entry?: string;
  stopReason?: string;
  error?: string;
  tools?: string[];
  /** Input, output, cache read, cache write and total. */
  tokens?: number[];
  /** In the order of `tokens`. */
  cost?: number[];
  output?: Encoded;
  masked?: number;
}

export interface SummaryRecord {
  type: "summary";
  id: string;
  details: Encoded;
  masked?: number;
}

export interface SummaryEndRecord {
  type: "summary_end";
  id: string;
  entry?: string;
  summary?: Encoded;
  error?: string;
  masked?: number;
}

export type ToolRecord = { type: "tool" } & ToolRun;

/** Any line but a `value`. */
export type TraceRecord =
  | HeaderRecord
  | CallRecord
  | RequestRecord
  | AttemptRecord
  | EndRecord
  | SummaryRecord
  | SummaryEndRecord
  | ToolRecord;
