import { hash } from "node:crypto";
import { dataUrlPrefix } from "./data_url_prefix.ts";
import { checkDepth, jsonView } from "./json_view.ts";
import { isSchemaField, type Masker } from "./mask.ts";
import { type Encoded, OPERATORS, VALUE_ID_LENGTH } from "./records.ts";
import { createSimilarTexts } from "./similar_texts.ts";

const LONG_TEXT = 128;
const LONG_ITEM = 300;
const RECENT_TEXTS = 16;
// These hold as JSON text what another view of the same call holds as an object.
const JSON_TEXT_FIELDS = new Set(["arguments", "thinkingSignature"]);

/** Where a value sits, which decides whether it is a credential. */
export interface Place {
  field: string;
  inSchema: boolean;
  depth: number;
}

/** The place of a whole document. */
export const ROOT: Place = { field: "", inSchema: false, depth: 0 };

/** The place of a field's value, or with no field, of a list's item. */
export function inside(place: Place, field: string = ""): Place {
  checkDepth(place.depth);
  return { field, inSchema: place.inSchema || isSchemaField(field), depth: place.depth + 1 };
}

/** A field of an object, with its value encoded. */
export type Field = [key: string, encoded: Encoded];

/** Masks values, and moves each long text and large list item into a `value` line that is written once. */
export interface ValueEncoder {
  /** Encodes a value that has been through `jsonView`. */
  encode(value: unknown, place?: Place): Encoded;
  /** Encodes a list's item: a reference when it is large. */
  encodeItem(value: unknown, place?: Place): Encoded;
  /** Stores an encoded value, whatever its size, and gives the reference. */
  share(encoded: Encoded): Encoded;
  /** Builds an encoded object. */
  object(fields: readonly Field[]): Encoded;
  /** Notes a value that the file already holds. */
  know(id: string): void;
}

function parseExactJson(text: string): unknown {
  try {
    const value: unknown = text.startsWith("{") ? JSON.parse(text) : undefined;
    return JSON.stringify(value) === text ? value : undefined;
  } catch {
    return undefined;
  }
}

function objectOf(fields: readonly Field[]): Encoded {
  const built = Object.fromEntries(fields);
  return fields.length === 1 && OPERATORS.has(fields[0][0]) ? { $raw: built } : built;
}

/** Creates a {@linkcode ValueEncoder} that hands each new `value` line to `emit`. */
export function createValueEncoder(masker: Masker, emit: (line: string) => void): ValueEncoder {
  const stored = new Set<string>();
  const similar = createSimilarTexts();
  // A text comes up to three times in a row: in the answer, in the next context and in its payload.
  const recent: { text: string; encoded: Encoded }[] = [];
  let nextRecent = 0;

  /** Stores the value whose encoding is `json`, unless the file has it. `shorten` may give a shorter encoding. */
  function store(json: string, shorten?: (id: string) => Encoded): Encoded {
    const id = hash("sha256", json, "base64url").slice(0, VALUE_ID_LENGTH);
    if (!stored.has(id)) {
      const shorter = shorten?.(id);
      // The id comes last, so a reader knows a whole line from a torn one without parsing it.
      emit(`{"type":"value","value":${shorter ? JSON.stringify(shorter) : json},"id":"${id}"}\n`);
      stored.add(id);
    }
    return { $: id };
  }

  function encodeText(original: string, place: Place): Encoded {
    const marker = place.inSchema ? undefined : masker.credential(place.field, original);
    if (marker) return marker;
    if (JSON_TEXT_FIELDS.has(place.field)) {
      const parsed = parseExactJson(original);
      if (parsed) return { $json: encode(parsed, inside(place)) };
    }
    if (original.length < LONG_TEXT) return masker.text(original);
    let known = recent.find(({ text }) => text === original);
    if (!known) {
      const before = masker.count;
      known = { text: original, encoded: encodeLongText(masker.text(original)) };
      // A text with a secret is masked each time, so that each marker is counted.
      if (masker.count === before) recent[nextRecent++ % RECENT_TEXTS] = known;
    }
    return known.encoded;
  }

  function encodeLongText(text: string): Encoded {
    const prefix = dataUrlPrefix(text);
    if (prefix) return { $join: [prefix, store(JSON.stringify(text.slice(prefix.length)))] };
    return store(JSON.stringify(text), (id) => similar.encodeOrRemember(text, id));
  }

  function encode(value: unknown, place: Place = ROOT): Encoded {
    if (typeof value === "string") return encodeText(value, place);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return [...value].map((item) => encodeItem(jsonView(item) ?? null, inside(place)));
    const fields: Field[] = [];
    for (const key of Object.keys(value)) {
      const child = jsonView((value as Record<string, unknown>)[key]);
      if (child !== undefined) fields.push([masker.text(key), encode(child, inside(place, key))]);
    }
    return objectOf(fields);
  }

  function encodeItem(value: unknown, place: Place = ROOT): Encoded {
    const encoded = encode(value, place);
    const json = JSON.stringify(encoded);
    return json.length < LONG_ITEM ? encoded : store(json);
  }

  return {
    encode,
    encodeItem,
    object: (fields) => objectOf(fields.map(([key, encoded]) => [masker.text(key), encoded])),
    share: (encoded) => store(JSON.stringify(encoded)),
    know: (id) => stored.add(id),
  };
}
