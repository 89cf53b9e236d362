import { useLayoutEffect, useRef } from "preact/hooks";
import { here, path, refresh, replaceAddress, useQuery, withQuery } from "../../address";
import { api } from "../../api/client";
import { Button } from "../../ui/button";
import { PageHead, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { Empty, Failed, Loading } from "../../ui/states";
import { Detail } from "./detail";
import { chosenIn, Filters, filterOf, nounOf, stillFits } from "./filters";
import { KeyLegend, useKeys } from "./keys";
import { QueueList } from "./queue";
import { type Listed, useQueue } from "./queue-state";
import { type Directory, loadDirectory, type Review } from "./review";
import "./reviews.css";

function Inbox({ id, directory }: { id?: string; directory: Directory }) {
  const query = useQuery();
  const filter = filterOf(query);
  const [queue, listAfresh] = useQueue(filter, query.cursor);
  const counted = useLoad((signal) => api.get("/v1/reviews", { ...filter, limit: 1 }, { signal }), [queue]);
  const pane = useRef<HTMLDivElement>(null);
  const currentId = id ?? queue.items[0]?.review.id;
  // An answer may arrive after the user has moved on, and must act on what is shown by then.
  const shown = useRef({ queue, filter, currentId });
  shown.current = { queue, filter, currentId };

  function choose(item?: Listed) {
    const address = item ? path`#/reviews/${item.review.id}` : "#/reviews";
    replaceAddress(withQuery(address, { ...chosenIn(here().query), cursor: item?.cursor }));
  }
  useLayoutEffect(() => {
    if (id) pane.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [id]);

  function restart() {
    choose();
    listAfresh();
  }

  async function step(by: number) {
    const index = queue.indexOf(currentId) + by;
    if (index >= queue.items.length) await queue.more();
    if (queue.items[index] && pane.current) choose(queue.items[index]);
  }
  useKeys(pane, step);

  /** If it has left this list, go on to the one that takes its place. */
  async function changed(review: Review) {
    const { queue, filter, currentId } = shown.current;
    const [index, stays] = [Math.max(queue.indexOf(review.id), 0), stillFits(review, filter)];
    if (!stays && index + 1 >= queue.items.length) await queue.more();
    queue.replace(review.id, stays ? review : undefined);
    if (!stays && pane.current && currentId === review.id) {
      if (queue.items.length) choose(queue.items[index] ?? queue.items.at(-1));
      else restart();
    }
    refresh();
  }

  const noun = nounOf(query);
  const none = (
    <Panel>
      <Empty title={filter.waiting ? "Nothing is waiting" : `No review is ${noun}`}>
        {filter.waiting
          ? "When an app cannot settle a subject, it asks here."
          : "Choose another status or filter."}
      </Empty>
    </Panel>
  );
  return (
    <div class={id ? "stack reading" : "stack"}>
      <Filters {...{ query, directory }} />
      {!queue.ready &&
        (queue.error ? <Failed error={queue.error} retry={() => queue.more()} /> : <Loading />)}
      {queue.ready && !currentId && !queue.start && none}
      {queue.ready && (currentId || queue.start) && (
        <div class="inbox">
          <QueueList
            {...{ queue, noun, currentId, directory }}
            total={counted.data?.total}
            onChoose={choose}
            onRestart={restart}
          />
          <div class="detail stack" tabIndex={-1} ref={pane}>
            <div class="to-list">
              <Button kind="quiet" icon="back" onClick={() => choose()}>
                All reviews
              </Button>
            </div>
            {currentId && (
              <Detail
                key={currentId}
                id={currentId}
                listed={queue.items[queue.indexOf(currentId)]?.review}
                directory={directory}
                onChange={changed}
              />
            )}
          </div>
        </div>
      )}
    </div>
  );
}

export function ReviewsPage({ id }: { id?: string }) {
  const load = useLoad(loadDirectory);
  return (
    <>
      <PageHead title="Reviews" actions={<KeyLegend />} />
      <Loaded of={load}>{(directory) => <Inbox {...{ id, directory }} />}</Loaded>
    </>
  );
}
