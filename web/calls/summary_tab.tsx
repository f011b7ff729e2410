import type { JSX } from "preact";
import { formatCount, formatCounted } from "../../features/_shared/format_figures.ts";
import { promptTokens } from "../../features/sessions/read_usage.ts";
import type { SummaryFacts } from "../../features/trace/server/session_routes.ts";
import type { CallSummary } from "../../features/trace/types.ts";
import { callHref, entryHref } from "../lib/route.ts";
import { type SessionStore, useSession } from "../session/session_store.ts";
import { useAnswer } from "../session/use_answer.ts";
import { branchTo } from "../transcript/transcript_rows.ts";
import { Empty } from "../ui/empty.tsx";
import { Facts } from "../ui/facts.tsx";
import { Fold } from "../ui/fold.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Pending } from "../ui/pending.tsx";
import { DocumentView } from "./document_view.tsx";

const tokens = (count: number | undefined): string | false => count !== undefined && `${formatCount(count)} tokens`;
const yesOrNo = (flag: boolean | undefined): string | false => flag !== undefined && (flag ? "yes" : "no");
const fileList = (files: string[] = []): JSX.Element | false =>
  files.length > 0 && <span class="mono">{files.join(", ")}</span>;

/** The first answered call that builds on this call's entry. */
function firstCallAfter(session: SessionStore, { number, entryId }: CallSummary): CallSummary | undefined {
  const next = session.calls.value.slice(number).find(({ kind, status }) => kind === "agent" && status === "ok");
  return branchTo(next?.parentEntryId ?? null, session.node).some(({ id }) => id === entryId) ? next : undefined;
}

function SummaryLead({ call, facts }: { call: CallSummary; facts: SummaryFacts }): JSX.Element {
  const session = useSession();
  const { settings, fileOps } = facts;
  const cut = session.node(facts.firstKeptEntryId);
  const requests = session.calls.value.filter((other) =>
    other === call || (other.kind === call.kind && other.entryId !== undefined && other.entryId === call.entryId)
  );
  const next = call.kind === "compaction" ? firstCallAfter(session, call) : undefined;
  const policy = [
    settings?.keepRecentTokens !== undefined && `keep the last ${tokens(settings.keepRecentTokens)}`,
    settings?.reserveTokens !== undefined && `reserve ${tokens(settings.reserveTokens)}`,
    settings?.enabled === false && "automatic compaction is off",
  ];
  return (
    <div class="summary-lead message">
      <Facts
        rows={{
          "Reason": facts.reason,
          "Error": facts.error,
          "Instructions": facts.customInstructions,
          "Context before": tokens(facts.tokensBefore),
          "Context after": next?.usage && (
            <a href={callHref(session.id, next.number)}>{tokens(promptTokens(next.usage))}, in call {next.number}</a>
          ),
          "Policy": policy.filter(Boolean).join(", "),
          "Cut point": cut && <a href={entryHref(session.id, cut.id)}>{cut.title ?? cut.kind}: {cut.text}</a>,
          "Kept": facts.keptCount !== undefined && formatCounted(facts.keptCount, "message"),
          "Split turn": yesOrNo(facts.isSplitTurn),
          "Retries the turn": yesOrNo(facts.willRetry),
          "Files read": fileList(fileOps?.read),
          "Files written": fileList(fileOps?.written),
          "Files edited": fileList(fileOps?.edited),
          "Provider requests": requests.map(({ number }) => (
            <a key={number} href={callHref(session.id, number, "payload")}>Call {number}</a>
          )),
        }}
      />
      {facts.previousSummary && (
        <Fold id="previous summary" class="panel" title={<b>Previous summary</b>}>
          <Markdown text={facts.previousSummary} />
        </Fold>
      )}
      {facts.summary && (
        <Fold id="new summary" class="panel summary" open title={<b>Summary</b>}>
          <Markdown text={facts.summary} />
        </Fold>
      )}
    </div>
  );
}

/** What a compaction or a branch summary read, kept and wrote. */
export function SummaryTab({ call }: { call: CallSummary }): JSX.Element {
  const { data, error } = useAnswer("summary", { call: call.number }, [call]);
  const missing = (
    <Empty title="No details were recorded">See Pi Context for what the model was asked to summarise.</Empty>
  );
  if (data === undefined) return <Pending error={error} />;
  return data
    ? <DocumentView call={call} document="summary" missing={missing} lead={<SummaryLead call={call} facts={data} />} />
    : missing;
}
