import { type Pi, waitFor } from "../_support/mod.ts";

/** The viewer's address in something that Pi said. */
export const viewerUrl = (notice: string) => new URL(/http:\/\/\S+/.exec(notice)![0]);

/** Runs `/trace-view`, and asks that viewer about the session that Pi has open. */
export async function viewerAsker(pi: Pi) {
  const url = viewerUrl(await pi.command("/trace-view"));
  const session = decodeURIComponent(url.hash.replace("#/s/", ""));
  return {
    /** Waits until the viewer has the payload of a call. */
    payload(number: number) {
      const query = new URLSearchParams({ session, document: "payload", call: String(number), full: "1" });
      let answer: { value?: unknown } | undefined;
      return waitFor(async () => {
        answer = await (await fetch(`${url.origin}/api/session/value${url.search}&${query}`)).json();
        return answer?.value;
      }, () => `the payload of call ${number}, not ${JSON.stringify(answer)}`);
    },
  };
}
