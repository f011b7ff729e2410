import type { Signal } from "@preact/signals";
import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { ComponentChildren, JSX } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Boundary } from "./boundary.tsx";

interface Props {
  label: string;
  count: number;
  /** In pixels; a guess will do, since rows are measured. */
  rowHeight: number;
  renderRow(index: number): ComponentChildren;
  /** Keeps a row's measured height with it when rows come and go. Memoise it. */
  rowKey?(index: number): string;
  /** While true, the end stays in view. Scrolling up clears it, and scrolling to the end sets it. */
  following?: Signal<boolean>;
  /** Scrolls to that row, once for each `key`. */
  reveal?: { index: number; key: unknown; align?: "start" | "center" | "auto" };
  /** Takes over the arrow, Page, Home and End keys, to move a selection. */
  onStep?(rows: number): void;
  /** Takes the focus on becoming true, so that the arrow and Page keys work at once. */
  focused?: boolean;
  class?: string;
}

const END_SLACK = 4;
const SCROLL_MARGIN = 28;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20, End: 1e9, Home: -1e9 };
const byIndex = (index: number): number => index;

/** A scrolling list that draws only the rows in view. */
export function VirtualList(props: Props): JSX.Element {
  const { count, rowHeight, following, reveal, onStep } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const isMounted = useRef(false);
  const lastTop = useRef(0);
  const revealed = useRef<unknown>(undefined);
  // Until the reader takes over, a revealed row stays where it is while those above it load and grow.
  const pinnedIndex = useRef(-1);
  const unpin = (): void => void (pinnedIndex.current = -1);
  // A list that took the focus by itself gets no frame.
  const [isTabbedTo, setIsTabbedTo] = useState(false);
  const [, redraw] = useState({});
  const toReveal = reveal && reveal.index >= 0 && reveal.key !== revealed.current ? reveal : undefined;
  const options = {
    count,
    overscan: 6,
    // Keeps the reader's place when rows are added above it. Staying at the end is left to `following`.
    anchorTo: props.rowKey ? "end" as const : "start" as const,
    scrollEndThreshold: -Infinity,
    scrollPaddingStart: SCROLL_MARGIN,
    scrollPaddingEnd: SCROLL_MARGIN,
    getItemKey: props.rowKey ?? byIndex,
    estimateSize: useCallback(() => rowHeight, [rowHeight]),
    initialOffset: () => rowHeight * (toReveal?.index ?? (following?.peek() ? count : 0)),
    getScrollElement: () => scroller.current,
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
    onChange: () => redraw({}),
  };
  const [list] = useState(() => new Virtualizer<HTMLDivElement, HTMLDivElement>(options));
  list.setOptions(options);
  list.shouldAdjustScrollPositionOnItemSizeChange = (row) =>
    !following?.peek() && (row.index < pinnedIndex.current || row.end <= list.scrollOffset! + 1);

  function noteScroll(): void {
    // A scroll event can come after the list has gone.
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const isAtEnd = scrollHeight - scrollTop - clientHeight <= END_SLACK;
    if (following && (isAtEnd ? scrollTop > lastTop.current : scrollTop < lastTop.current - 1)) {
      following.value = isAtEnd;
    }
    lastTop.current = scrollTop;
  }

  useLayoutEffect(() => list._didMount(), []);
  const isFollowing = following?.value;
  useLayoutEffect(() => {
    list._willUpdate();
    if (reveal?.key === undefined) revealed.current = undefined;
    if (toReveal) {
      const isNear = list.getVirtualIndexes().includes(toReveal.index) && isMounted.current;
      revealed.current = toReveal.key;
      pinnedIndex.current = toReveal.index;
      if (following) following.value = false;
      list.scrollToIndex(toReveal.index, { align: toReveal.align ?? (isNear ? "auto" : "center") });
    } else if (isFollowing) {
      // The reader may have scrolled since the last frame, before the event for it has come.
      noteScroll();
      if (!following!.peek()) return;
      list.cancelScroll();
      scroller.current!.scrollTop = scroller.current!.scrollHeight;
      lastTop.current = scroller.current!.scrollTop;
    }
  });

  useLayoutEffect(() => void (isMounted.current = true), []);

  useLayoutEffect(() => {
    const isTyping = document.activeElement?.matches("input:not([inert] *)");
    if (props.focused && !isTyping) scroller.current!.focus({ preventScroll: true });
  }, [props.focused]);

  function onKeyDown(event: KeyboardEvent): void {
    if (!onStep || !STEPS[event.key]) return;
    event.preventDefault();
    // A clicked row has the focus, and would take it along when it scrolls out of the list.
    scroller.current!.focus();
    onStep(STEPS[event.key]);
  }

  function onClick(event: MouseEvent): void {
    // Following would push what was just opened out of view.
    if (following && (event.target as Element).closest("[aria-expanded=false]")) following.value = false;
  }

  const rows = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      class={`list ${props.class ?? ""}`}
      role="region"
      aria-label={props.label}
      tabIndex={0}
      onScroll={noteScroll}
      onWheel={unpin}
      onPointerDown={unpin}
      onKeyDownCapture={unpin}
      onKeyDown={onKeyDown}
      onKeyUp={({ key }) => key === "Tab" && setIsTabbedTo(true)}
      onBlur={() => setIsTabbedTo(false)}
      data-tabbed-to={isTabbedTo || undefined}
      onClickCapture={onClick}
    >
      <div role="list" style={{ height: `${list.getTotalSize()}px`, paddingTop: `${rows[0]?.start ?? 0}px` }}>
        {rows.map(({ key, index }) => (
          <div key={key} ref={list.measureElement} role="listitem" data-index={index}>
            <Boundary>{props.renderRow(index)}</Boundary>
          </div>
        ))}
      </div>
    </div>
  );
}
