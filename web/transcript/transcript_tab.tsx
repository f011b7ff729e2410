import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo } from "preact/hooks";
import { callHref, entryHref, go, sessionHref } from "../lib/route.ts";
import { stepFrom } from "../lib/step_from.ts";
import { useKeys } from "../lib/use_keys.ts";
import { useSession } from "../session/session_store.ts";
import type { TabProps } from "../session/tab_props.ts";
import { TreePane } from "../tree/tree_pane.tsx";
import { Empty } from "../ui/empty.tsx";
import { Icon } from "../ui/icon.tsx";
import { Notice } from "../ui/notice.tsx";
import { VirtualList } from "../ui/virtual_list.tsx";
import { EntryRow } from "./entry_row.tsx";
import { LiveTail } from "./live_tail.tsx";
import { type TranscriptRow, transcriptRowKey, transcriptRows } from "./transcript_rows.ts";
import { TranscriptSwitches } from "./transcript_switches.tsx";
import { useBranch } from "./use_branch.ts";

/** The tree, and the transcript of one branch. */
export function TranscriptTab({ at: { entryId }, active }: TabProps): JSX.Element {
  const session = useSession();
  const showsTree = useSignal(true);
  const following = useSignal(!session.node(entryId));
  const branch = useBranch(entryId);
  const rows = useMemo(() => transcriptRows(branch), [branch]);
  const branchIds = useMemo(() => new Set(branch.map(({ id }) => id)), [branch]);
  const rowKey = useCallback((index: number) => transcriptRowKey(rows, index), [rows]);
  const isActiveBranch = (branch.at(-1)?.id ?? null) === session.info.value!.leafId;
  const selectedRowId = session.node(entryId)?.callerId ?? entryId;
  const selected = rows.findIndex(({ node }) => node.id === selectedRowId);

  useLayoutEffect(() => void (entryId === undefined && (following.value = true)), [entryId]);

  function select(row: TranscriptRow | undefined): void {
    if (row) go(entryHref(session.id, row.node.id), { replace: true });
  }
  function followEnd(): void {
    go(sessionHref(session.id));
    following.value = true;
  }
  const position = selected < 0 ? rows.length : selected;
  const call = session.callByEntry.value.get(selectedRowId);
  useKeys({
    j: () => select(stepFrom(rows, position, 1)),
    k: () => select(stepFrom(rows, position, -1)),
    n: () => select(rows.find(({ node }, index) => index > position && node.kind === "user")),
    p: () => select(rows.findLast(({ node }, index) => index < position && node.kind === "user")),
    g: () => select(rows[0]),
    G: followEnd,
    Enter: () => call && go(callHref(session.id, call.number)),
  }, active);

  return (
    <>
      {showsTree.value && <TreePane branch={branchIds} selectedId={entryId} followsEnd={following.value} />}
      <div class="transcript">
        {!isActiveBranch && (
          <Notice>
            This is not the branch that Pi is on. <a href={sessionHref(session.id)}>Show the active branch</a>
          </Notice>
        )}
        {entryId !== undefined && !session.node(entryId) && !session.info.value!.partial && (
          <Notice tone="warn">This session has no entry "{entryId}". Its latest messages are shown.</Notice>
        )}
        <div class="transcript-body">
          {rows.length === 0
            ? <Empty title="Nothing here yet">Send Pi a message and it appears as it happens.</Empty>
            : (
              <VirtualList
                label="Messages"
                focused={active}
                count={rows.length + 1}
                rowHeight={120}
                rowKey={rowKey}
                following={following}
                reveal={{ index: selected, key: entryId, align: "start" }}
                renderRow={(index) =>
                  index === rows.length ? <LiveTail branch={isActiveBranch ? branch : []} /> : (
                    <EntryRow
                      key={rows[index].node.id}
                      row={rows[index]}
                      selectedId={index === selected ? entryId : undefined}
                    />
                  )}
              />
            )}
          <TranscriptSwitches tree={showsTree} active={active} />
          {!following.value && isActiveBranch && (
            <button type="button" class="button transcript-follow" title="Follow the end (G)" onClick={followEnd}>
              <Icon name="down" /> Latest
            </button>
          )}
        </div>
      </div>
    </>
  );
}
