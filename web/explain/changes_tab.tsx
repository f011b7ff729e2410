import type { JSX } from "preact";
import { diffSummary, valueLabel } from "../../features/trace/explain/labels.ts";
import type { BlockChange, CallDiff } from "../../features/trace/explain/types.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { callHref, go, route } from "../lib/route.ts";
import { useSession } from "../session/session_store.ts";
import { useAnswer } from "../session/use_answer.ts";
import { Pending } from "../ui/pending.tsx";
import { ChangeCard } from "./change_card.tsx";
import { Limits } from "./limits.tsx";
import { MessageChanges } from "./message_changes.tsx";
import { Section } from "./section.tsx";

function Blocks({ title, blocks }: { title: string; blocks: BlockChange[] }): JSX.Element | null {
  if (blocks.length === 0) return null;
  return <Section title={title}>{blocks.map((block) => <ChangeCard key={block.name} {...block} />)}</Section>;
}

function Changes({ diff }: { diff: CallDiff }): JSX.Element {
  return (
    <>
      {diff.parameters.length > 0 && (
        <Section title="Model and parameters">
          <dl class="facts">
            {diff.parameters.map(({ name, before, after }) => [
              <dt key={name}>{name}</dt>,
              <dd key={`${name} value`} class="mono">
                <del>{valueLabel(before)}</del> → <ins>{valueLabel(after)}</ins>
              </dd>,
            ])}
          </dl>
        </Section>
      )}
      <Blocks title="System prompt" blocks={diff.sections} />
      <Blocks title="Tools" blocks={diff.tools} />
      {diff.messages.length > 0 && (
        <Section title="Messages" aside={diff.basis === "payload" ? "as sent to the provider" : "as Pi prepared them"}>
          <MessageChanges rows={diff.messages} />
        </Section>
      )}
      <Limits limits={diff.limits} />
    </>
  );
}

/** What changed since the previous call on the branch, or since a call that the reader names. */
export function ChangesTab({ call }: { call: CallSummary }): JSX.Element {
  const { id, calls } = useSession();
  const { from } = route.value.query;
  const { data, error } = useAnswer("changes", { call: call.number, from }, [call]);
  const diff = !error && data?.to === call.number ? data : undefined;

  const compareWith = (from: string): void => go(callHref(id, call.number, "changes", { from }), { replace: true });

  return (
    <div class="explain explain-changes">
      <div class="explain-toolbar">
        <strong role="status">{diff && diffSummary(diff)}</strong>
        <label class="muted">
          since call
          <input
            class="field"
            type="number"
            min={1}
            max={calls.value.length}
            placeholder="none"
            value={from ?? diff?.from ?? ""}
            onChange={(event) => compareWith(event.currentTarget.value)}
          />
        </label>
      </div>
      {diff ? <Changes key={`${diff.from} ${diff.to}`} diff={diff} /> : <Pending error={error} />}
    </div>
  );
}
