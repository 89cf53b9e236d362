// One page of a list at a time. Which page is in the address.

import type { ComponentChildren } from "preact";
import { setQuery, useQuery } from "../address";
import type { Schema } from "../api/client";
import { Button } from "./button";
import { count } from "./format";
import { kept } from "./kept";
import { type Load, Loaded, useLoad } from "./load";

interface Position {
  cursor?: string;
  offset: number;
}

export interface Page<T> {
  items: T[];
  /** The cursor of the next page, or null after the last. A list that goes by offset gives only `total`. */
  next?: string | null;
  total?: number | null;
}

export interface Paging<P> extends Load<P> {
  position: Position;
  size: number;
  turnTo: (position: Position) => void;
}

type Fetch<P> = (position: Position & { limit: number }, signal: AbortSignal) => Promise<P>;

/** A second list on one page needs a `prefix`. */
export function usePage<P extends Page<unknown>>(
  fetchPage: Fetch<P>,
  deps: unknown[] = [],
  { size = 25, prefix = "" } = {},
): Paging<P> {
  const [cursorName, offsetName] = prefix ? [`${prefix}_cursor`, `${prefix}_offset`] : ["cursor", "offset"];
  const query = useQuery();
  const offset = Math.max(0, Number.parseInt(query[offsetName] ?? "", 10) || 0);
  const position = { cursor: query[cursorName], offset };
  const load = useLoad(
    (signal) => fetchPage({ ...position, limit: size }, signal),
    [...deps, position.cursor, offset],
  );
  const turnTo = (to: Position) => setQuery({ [cursorName]: to.cursor, [offsetName]: to.offset || null });
  return { ...load, position, size, turnTo };
}

export const byCursor = <T,>(answer: { data: T[]; pagination: Schema<"Pagination"> }): Page<T> => ({
  items: answer.data,
  next: answer.pagination.next_cursor,
});

/** A cursor leads only forward, so the way back is remembered. A link that was opened afresh has none. */
function before({ cursor, offset }: Position, size: number): Position | undefined {
  if (offset <= size && !cursor) return { offset: 0 };
  return cursor ? kept.read<Position>(`before.${cursor}`) : { offset: offset - size };
}

function Pager({ of, page }: { of: Paging<unknown>; page: Page<unknown> }) {
  const { position, size, turnTo, loading } = of;
  const { items, next, total } = page;
  const end = position.offset + items.length;
  const first = !position.cursor && !position.offset;
  const more = next === undefined ? end < (total ?? 0) : Boolean(next);
  if (first && !more) return null;
  const previous = before(position, size);
  const forward = () => {
    if (next) kept.write(`before.${next}`, position);
    turnTo({ cursor: next ?? undefined, offset: end });
  };
  return (
    <div class="pager">
      <span class="muted">
        {items.length ? `${count(position.offset + 1)}–${count(end)}` : "Nothing on this page"}
        {total ? ` of ${count(total)}` : ""}
      </span>
      <Button onClick={() => loading || turnTo(previous ?? { offset: 0 })} disabled={first}>
        {previous ? "Previous" : "First page"}
      </Button>
      <Button onClick={() => loading || forward()} disabled={!more}>
        Next
      </Button>
    </div>
  );
}

interface PagedProps<P extends Page<unknown>> {
  of: Paging<P>;
  empty?: ComponentChildren;
  children: (items: P["items"], page: P) => ComponentChildren;
}

export const Paged = <P extends Page<unknown>>({ of, empty, children }: PagedProps<P>) => (
  <Loaded of={of}>
    {(page) => (
      <div>
        {page.items.length || page.next || of.position.offset ? children(page.items, page) : empty}
        <Pager of={of} page={page} />
      </div>
    )}
  </Loaded>
);
