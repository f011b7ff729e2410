import type { JSX } from "preact";
import { HomePage } from "./home/home_page.tsx";
import { route } from "./lib/route.ts";
import { useTransport } from "./lib/transport.ts";
import { SessionPage } from "./session/session_page.tsx";
import { Boundary } from "./ui/boundary.tsx";

/** The page that the address asks for. */
export function App(): JSX.Element {
  const sessionId = useTransport().onlySession ?? route.value.sessionId;
  return <Boundary key={sessionId}>{sessionId === undefined ? <HomePage /> : <SessionPage id={sessionId} />}</Boundary>;
}
