import type { ByteSource } from "../../sessions/byte_source.ts";
import { createLineReader, type LineReader, type SkippedLine } from "../../sessions/line_reader.ts";
import { parseLine, parseOrSkip } from "../../sessions/parse_line.ts";
import { createImportedCalls, type ImportedCalls } from "./imported_calls.ts";
import { createLineLoader, type LineLocation } from "./line_loader.ts";
import { createRecordedCalls, type RecordedCalls } from "./recorded_calls.ts";
import { TRACE_VERSION, type TraceRecord, VALUE_ID_LENGTH } from "./records.ts";
import { createValueDecoder } from "./value_decoder.ts";

const decoder = new TextDecoder();
const VALUE_START = new TextEncoder().encode('{"type":"value","value":');
const VALUE_END = new RegExp(`^,"id":"([\\w-]{${VALUE_ID_LENGTH}})"}$`);
const VALUE_END_BYTES = ',"id":""}'.length + VALUE_ID_LENGTH;
const SKIMMED_BYTES = 100;

/** The index of one trace file, which may hold pi-trace-viewer's records as well as ours. */
export interface TraceFile {
  readonly source: ByteSource;
  /** Nothing is indexed until this is advanced. */
  readonly lines: LineReader;
  readonly recorded: RecordedCalls;
  readonly imported: ImportedCalls;
  readonly valueIds: Iterable<string>;
  readonly skipped: readonly SkippedLine[];
  /** The format of the last header read. Lines of a format newer than this release's are skipped. */
  readonly version: number;
}

/** The id of a whole `value` line, read without parsing the value. */
function valueId(bytes: Uint8Array): string | undefined {
  for (let index = 0; index < VALUE_START.length; index++) if (bytes[index] !== VALUE_START[index]) return undefined;
  return VALUE_END.exec(decoder.decode(bytes.subarray(-VALUE_END_BYTES)))?.[1];
}

/** Creates the index of a trace file. Values and other bulky lines stay in the source until a call needs them. */
export function indexTraceFile(source: ByteSource): TraceFile {
  const values = new Map<string, LineLocation>();
  const skipped: SkippedLine[] = [];
  const load = createLineLoader(source);
  const imported = createImportedCalls(load);
  const recorded = createRecordedCalls(createValueDecoder((id) => {
    const location = values.get(id);
    const record = location && load(location);
    if (record?.id !== id) throw new Error(`the value "${id}" is missing from "${source.name}"`);
    return record.value ?? null;
  }));
  let version = TRACE_VERSION;
  let isImporting = false;

  // Two Pis can each store a value as a variation on the other's, so only the first copies are free of cycles.
  function addValue(id: string, location: LineLocation): void {
    const first = values.get(id);
    if (!first || !parseOrSkip(source.read(first.offset, first.length))) values.set(id, location);
  }

  function line(bytes: Uint8Array, offset: number): void {
    const location = { offset, length: bytes.length };
    const id = valueId(bytes);
    if (id) return addValue(id, location);
    const looksWhole = bytes.at(-1) === "}".charCodeAt(0);
    if (isImporting && looksWhole && imported.skim(decoder.decode(bytes.subarray(0, SKIMMED_BYTES)), location)) return;
    const record = parseLine(bytes);
    if (!record) return;
    if (record.type === "trace") {
      if (typeof record.version !== "number") throw new Error("is a header with no version");
      version = record.version;
    }
    if (version > TRACE_VERSION) throw new Error(`is in trace format ${version}, which needs a newer pi-logbook`);
    isImporting = imported.add(record, location);
    if (isImporting) return;
    if (record.type === "value" && typeof record.id === "string") addValue(record.id, location);
    else if (!recorded.add(record as unknown as TraceRecord)) throw new Error("is not a trace record");
  }

  return {
    source,
    lines: createLineReader(source, { line, skip: (skippedLine) => skipped.push(skippedLine) }),
    recorded,
    imported,
    skipped,
    get valueIds(): Iterable<string> {
      return values.keys();
    },
    get version(): number {
      return version;
    },
  };
}
