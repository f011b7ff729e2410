import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const MAX_URL_LENGTH = 16_384;
const HEADERS = {
  "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; " +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  // The page's address holds the token.
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-store",
};

/** Refuses requests that name another host (DNS rebinding) or come from another site, and locks the page down. */
export const guardOrigin: MiddlewareHandler = async (context, next) => {
  for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
  const { url } = context.req;
  const host = context.req.header("Host") ?? new URL(url).host;
  const origin = context.req.header("Origin");
  if (!LOOPBACK_HOST.test(host)) return context.json({ error: `Cannot serve host "${host}": use 127.0.0.1` }, 403);
  if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== host) {
    return context.json({ error: `Cannot serve a page of "${origin}"` }, 403);
  }
  if (url.length > MAX_URL_LENGTH) {
    return context.json({ error: `Cannot serve an address longer than ${MAX_URL_LENGTH} characters` }, 414);
  }
  await next();
};

/** Refuses requests without the token. It travels in the address: a cookie would reach every port of this machine. */
export function requireToken(token: string): MiddlewareHandler {
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  const expected = digest(token);
  return async (context, next) => {
    if (timingSafeEqual(digest(context.req.query("token") ?? ""), expected)) return await next();
    const error =
      "This address has no valid token. Run /trace-view in Pi, or pi-logbook view, and open the address shown.";
    return context.json({ error }, 401);
  };
}
