import { type Imprint, matchesImprint, type ShareText, takeImprint } from "./imprint.ts";
import { checkDepth, jsonView } from "./json_view.ts";
import type { Encoded, ListStep } from "./records.ts";
import { type Field, inside, type Place, ROOT, type ValueEncoder } from "./value_encoder.ts";

interface Item extends Imprint {
  /** Its encoding, by which a moved item is found. */
  json?: string;
  /** The item itself, kept only when it cannot change. */
  original?: unknown;
}

interface ListSnapshot {
  items: Item[];
  /** How many items were added since the list was last imprinted whole. */
  scattered: number;
}

/** What a writer remembers of a document, to tell what is new in the next one. */
export type Snapshot = { fields: Map<string, Snapshot> } | ListSnapshot | { scalar: unknown };

/** A document as stored against its base, and as remembered for the next. */
export interface Difference {
  encoded: Encoded;
  snapshot: Snapshot;
}

/** How {@linkcode encodeDifference} stores and compares. */
export interface DifferenceOptions {
  encoder: ValueEncoder;
  /** Whether the documents never change, so that the same object means the same content. */
  immutable?: boolean;
  share?: ShareText;
  /** A value that was just encoded, and is likely to come as a new item. */
  expected?: { imprint: Imprint; encoded: Encoded };
}

const SAME = { $same: true };
// How much of a list may be scattered. As a share, it keeps the cost of imprinting it again constant per item.
const SCATTERED_ITEMS = 16;
const SCATTERED_SHARE = 1 / 8;

function newItem({ tokens, start }: Imprint, json?: string, original?: unknown): Item {
  return { tokens, start, json, original };
}

/**
 * Imprints a list in one go. Items that were added call by call lie all over the heap, and comparing them then takes a
 * third longer, spent waiting for memory.
 */
function imprintWhole(list: readonly unknown[], share?: ShareText, known: readonly Item[] = []): ListSnapshot {
  const tokens: unknown[] = [];
  const items = Array.from(
    list,
    (value, index) => newItem(takeImprint(jsonView(value) ?? null, share, tokens), known[index]?.json),
  );
  return { items, scattered: 0 };
}

/** The snapshot of parsed JSON that the file already holds. */
export function takeSnapshot(value: unknown, share?: ShareText, depth: number = 0): Snapshot {
  checkDepth(depth);
  if (Array.isArray(value)) return imprintWhole(value, share);
  if (typeof value !== "object" || value === null) return { scalar: value };
  return { fields: new Map(Object.entries(value).map(([key, child]) => [key, takeSnapshot(child, share, depth + 1)])) };
}

function isItem(value: unknown, item: Item): boolean {
  return (item.original !== undefined && item.original === value) || matchesImprint(value, item);
}

function unchangedCount(list: readonly unknown[], before: readonly Item[]): number {
  const limit = Math.min(list.length, before.length);
  let count = 0;
  while (count < limit && isItem(list[count], before[count])) count++;
  return count;
}

function listDifference(
  list: unknown[],
  base: ListSnapshot | undefined,
  place: Place,
  options: DifferenceOptions,
): Difference {
  const before = base?.items ?? [];
  const isAt = (value: unknown, index: number): boolean => index < before.length && isItem(value, before[index]);
  let next = unchangedCount(list, before);
  if (next === list.length && next === base?.items.length) return { encoded: SAME, snapshot: base };
  const items = before.slice(0, next);
  const steps: ListStep[] = next > 0 ? [{ copy: [0, next] }] : [];
  let positions: Map<string | undefined, number> | undefined;
  let added = 0;
  let scattered = base?.scattered ?? 0;

  for (let index = next; index < list.length; index++) {
    const value = jsonView(list[index]) ?? null;
    // The items just added were either inserted before `next`, or took the place of as many.
    let from = isAt(value, next) ? next : added > 0 && isAt(value, next + added) ? next + added : undefined;
    const last = steps.at(-1);
    if (from === undefined) {
      const known = options.expected && matchesImprint(value, options.expected.imprint) ? options.expected : undefined;
      const encoded = known ? known.encoded : options.encoder.encodeItem(value, inside(place));
      const json = JSON.stringify(encoded);
      if (before.length - next > 2) from = (positions ??= new Map(before.map((item, at) => [item.json, at]))).get(json);
      if (from === undefined) {
        const imprint = known?.imprint ?? takeImprint(value, options.share);
        items.push(newItem(imprint, json, options.immutable ? value : undefined));
        scattered++;
        if (last && "add" in last) last.add.push(encoded);
        else steps.push({ add: [encoded] });
        added++;
        continue;
      }
    }
    items.push(before[from]);
    if (last && "copy" in last && last.copy[1] === from) last.copy[1]++;
    else steps.push({ copy: [from, from + 1] });
    next = from + 1;
    added = 0;
  }

  const [only = { add: [] }] = steps;
  const encoded = steps.length <= 1 && "add" in only ? only.add : { $list: steps };
  const isDue = !options.immutable && scattered > SCATTERED_ITEMS + items.length * SCATTERED_SHARE;
  return { encoded, snapshot: isDue ? imprintWhole(list, options.share, items) : { items, scattered } };
}

function objectDifference(
  object: object,
  base: Map<string, Snapshot> | undefined,
  place: Place,
  options: DifferenceOptions,
): Difference {
  const fields = new Map<string, Snapshot>();
  const encodedFields: Field[] = [];
  const baseKeys = base?.keys();
  let hasSameKeys = true;
  for (const key of Object.keys(object)) {
    const child = jsonView((object as Record<string, unknown>)[key]);
    if (child === undefined) continue;
    const { encoded, snapshot } = encodeDifference(child, base?.get(key), options, inside(place, key));
    fields.set(key, snapshot);
    encodedFields.push([key, encoded]);
    hasSameKeys &&= baseKeys?.next().value === key;
  }
  const snapshot = { fields };
  if (!hasSameKeys || base?.size !== fields.size) return { encoded: options.encoder.object(encodedFields), snapshot };
  const changed = encodedFields.filter((field) => field[1] !== SAME);
  return { encoded: changed.length === 0 ? SAME : { $patch: options.encoder.object(changed) }, snapshot };
}

/**
 * Encodes a value that has been through `jsonView` as its difference from `base`. Only what is new is masked and
 * hashed; the rest is just compared.
 */
export function encodeDifference(
  value: unknown,
  base: Snapshot | undefined,
  options: DifferenceOptions,
  place: Place = ROOT,
): Difference {
  if (Array.isArray(value)) {
    return listDifference(value, base && "items" in base ? base : undefined, place, options);
  }
  if (typeof value === "object" && value !== null) {
    return objectDifference(value, base && "fields" in base ? base.fields : undefined, place, options);
  }
  if (base && "scalar" in base && base.scalar === value) return { encoded: SAME, snapshot: base };
  return { encoded: options.encoder.encode(value, place), snapshot: { scalar: value } };
}
