import type { ComponentChildren, JSX } from "preact";
import { callHref } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";

interface Props {
  number: number;
  tab?: string;
  children?: ComponentChildren;
}

/** A link to a call of this session. */
export function CallLink({ number, tab, children = `Call ${number}` }: Props): JSX.Element {
  return <a href={callHref(useSession().id, number, tab)}>{children}</a>;
}
