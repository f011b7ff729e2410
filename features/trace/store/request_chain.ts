import { keepLatest } from "../keep_latest.ts";
import type { Encoded, RequestRecord } from "./records.ts";
import type { ValueDecoder } from "./value_decoder.ts";

// Enough for a pass over all calls that also looks back at a few. Keeping every list would be quadratic.
const KEPT_VIEWS = 16;

/** A `request` line, linked to the one that it is stored against. */
export interface StoredRequest {
  record: RequestRecord;
  base?: StoredRequest;
  chainLength: number;
}

/** Gives one view of a request by applying the differences since the nearest view that it still has. */
export function createViewBuilder(
  view: "context" | "payload",
  decoder: ValueDecoder,
): (request?: StoredRequest) => unknown {
  const kept = new Map<StoredRequest, unknown>();

  return (request) => {
    if (request?.record[view] === undefined) return undefined;
    const steps: Encoded[] = [];
    let link: StoredRequest | undefined = request;
    for (; link?.record[view] !== undefined && !kept.has(link); link = link.base) steps.push(link.record[view]);
    const value = decoder.chain(steps.reverse(), link && kept.get(link));
    keepLatest(kept, KEPT_VIEWS, request, value);
    return value;
  };
}
