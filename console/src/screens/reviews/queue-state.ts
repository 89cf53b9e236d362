// The inbox's list. It grows by cursor as it is scrolled, so reviews that others answer meanwhile hide none.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { Parameters } from "../../api/types";
import type { Review } from "./review";

const PAGE = 100;

export type Filter = Parameters<"get", "/v1/reviews">;

export interface Listed {
  review: Review;
  /** Of the page that it came on. The address keeps it, so that a reload finds the place again. */
  cursor?: string;
}

export class Queue {
  items: Listed[] = [];
  error: unknown;
  /** Whether the first page is in. */
  ready = false;
  private next: string | null | undefined;
  private request?: Promise<void>;

  constructor(
    private filter: Filter,
    readonly start: string | undefined,
    private changed: () => void,
  ) {
    this.next = start;
  }

  get hasMore(): boolean {
    return this.next !== null;
  }

  indexOf(id: string | undefined): number {
    return this.items.findIndex(({ review }) => review.id === id);
  }

  /** Never rejects: a failure is in `error`. */
  more(): Promise<void> {
    if (this.hasMore) this.request ??= this.fetchPage();
    return this.request ?? Promise.resolve();
  }

  /** Without a `review`, it leaves the list. */
  replace(id: string, review?: Review): void {
    this.items = this.items.flatMap((item) =>
      item.review.id !== id ? [item] : review ? [{ ...item, review }] : [],
    );
    this.changed();
  }

  private async fetchPage(): Promise<void> {
    const cursor = this.next ?? undefined;
    try {
      const { reviews, next } = await api.get("/v1/reviews", { ...this.filter, cursor, limit: PAGE });
      this.items = [...this.items, ...reviews.map((review) => ({ review, cursor }))];
      [this.next, this.ready, this.error] = [next, true, undefined];
    } catch (error) {
      this.error = error;
    }
    this.request = undefined;
    this.changed();
  }
}

/** `start` counts only when the filter changes. The function lists afresh, from the newest. */
export function useQueue(filter: Filter, start: string | undefined): [Queue, () => void] {
  const [, redraw] = useState({});
  const [round, setRound] = useState(0);
  const queue = useMemo(() => new Queue(filter, start, () => redraw({})), [JSON.stringify(filter), round]);
  useLayoutEffect(() => void queue.more(), [queue]);
  return [queue, () => setRound((last) => last + 1)];
}
