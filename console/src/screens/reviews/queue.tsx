import { useEffect } from "preact/hooks";
import { Button } from "../../ui/button";
import { count, Moment } from "../../ui/format";
import { Problem } from "../../ui/states";
import { useVirtual } from "../../ui/virtual";
import type { Listed, Queue } from "./queue-state";
import { type Directory, holderOf, nameOf, questionOf } from "./review";

const ROW_HEIGHT = 84;
const LOAD_AHEAD = 30;

interface QueueListProps {
  queue: Queue;
  /** What the list holds, after the number: "waiting". */
  noun: string;
  total?: number;
  currentId?: string;
  directory: Directory;
  onChoose: (item: Listed) => void;
  onRestart: () => void;
}

export function QueueList({ queue, noun, total, currentId, directory, onChoose, onRestart }: QueueListProps) {
  const { items } = queue;
  const { scroller, rows, before, after, scrollTo } = useVirtual({
    count: items.length,
    rowHeight: ROW_HEIGHT,
  });
  const nearEnd = (rows.at(-1)?.index ?? 0) + LOAD_AHEAD > items.length;
  useEffect(() => {
    if (nearEnd && !queue.error) queue.more();
  }, [nearEnd, items.length]);
  useEffect(() => {
    if (queue.indexOf(currentId) >= 0) scrollTo(queue.indexOf(currentId));
  }, [currentId]);
  const hasNewer = queue.start || (!queue.hasMore && (total ?? 0) > items.length);
  return (
    <div class="panel queue">
      <div class="spread queue-head">
        <p class="eyebrow" role="status">
          {total !== undefined && `${count(total)} ${noun}`}
        </p>
        {hasNewer && (
          <button type="button" class="link" onClick={onRestart}>
            Show the newest
          </button>
        )}
      </div>
      <div class="queue-rows" ref={scroller}>
        <ul aria-label="Reviews" style={{ paddingTop: `${before}px`, paddingBottom: `${after}px` }}>
          {rows.map(({ index }) => {
            const item = items[index];
            if (!item) return null;
            const { review } = item;
            const about = [
              holderOf(review, directory),
              directory.appOf(review)?.display_name,
              review.proposal && "Has a proposal",
            ];
            return (
              <li key={review.id} style={{ height: `${ROW_HEIGHT}px` }}>
                <button
                  type="button"
                  aria-current={review.id === currentId || undefined}
                  onClick={() => onChoose(item)}
                >
                  <span class="spread">
                    <strong class="clip">{nameOf(review)}</strong>
                    <span class="hint">
                      <Moment at={review.created_at} />
                    </span>
                  </span>
                  <span class="question clip">{questionOf(review).reason ?? review.question}</span>
                  <span class="hint clip">{about.filter(Boolean).join(" · ")}</span>
                </button>
              </li>
            );
          })}
        </ul>
      </div>
      <Problem error={queue.error}>
        <Button onClick={() => queue.more()}>Show more</Button>
      </Problem>
    </div>
  );
}
