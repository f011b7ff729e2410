/** A JSON value that may have been shortened for a first look. */
export interface Clipped<Value = unknown> {
  value: Value;
  /** Whether text was cut or image data left out. Asking again with `full` gives everything. */
  clipped: boolean;
}

const TEXT_LENGTH = 20_000;
const TOTAL_LENGTH = 100_000;
const SHORTEST_CUT = 200;
const LIST_LENGTH = 1000;

/** A copy without image data, in which long texts and lists are cut, so that it is quick to send and to show. */
export function clipValue<Value>(original: Value): Clipped<Value> {
  let budget = TOTAL_LENGTH;
  let clipped = false;

  function copy(value: unknown): unknown {
    if (typeof value === "string") {
      const length = Math.max(SHORTEST_CUT, Math.min(TEXT_LENGTH, budget));
      budget -= Math.min(length, value.length);
      if (value.length <= length) return value;
      clipped = true;
      return `${value.slice(0, length)}…`;
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      clipped ||= value.length > LIST_LENGTH;
      return value.slice(0, LIST_LENGTH).map(copy);
    }
    const isImage = "type" in value && value.type === "image" && "data" in value;
    clipped ||= isImage;
    const fields = Object.entries(isImage ? { ...value, data: "" } : value);
    return Object.fromEntries(fields.map(([name, field]) => [name, copy(field)]));
  }

  return { value: copy(original) as Value, clipped };
}
