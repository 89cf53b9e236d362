import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface VirtualOptions {
  count: number;
  /** In pixels. An estimate is enough for rows that carry `data-index` and `ref={measure}`. */
  rowHeight: number;
  overscan?: number;
}

/** The rows of a long list that are in sight, and the room that the others take. `scroller` needs a bounded height. */
export function useVirtual<Scroller extends HTMLElement = HTMLDivElement>(given: VirtualOptions) {
  const scroller = useRef<Scroller>(null);
  const [, redraw] = useState({});
  const options = {
    count: given.count,
    overscan: given.overscan ?? 10,
    estimateSize: () => given.rowHeight,
    getScrollElement: () => scroller.current,
    onChange: () => redraw({}),
    scrollToFn: elementScroll,
    observeElementRect,
    observeElementOffset,
  };
  const [list] = useState(() => new Virtualizer<Scroller, Element>(options));
  list.setOptions(options);
  useLayoutEffect(() => list._didMount(), []);
  useLayoutEffect(() => list._willUpdate());

  const rows = list.getVirtualItems();
  return {
    scroller,
    rows,
    before: rows[0]?.start ?? 0,
    after: list.getTotalSize() - (rows.at(-1)?.end ?? 0),
    measure: list.measureElement,
    scrollTo: (index: number) => list.scrollToIndex(index),
  };
}
