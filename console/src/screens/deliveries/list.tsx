import type { ComponentChildren } from "preact";
import { path, refresh, setQuery, useQuery } from "../../address";
import { api } from "../../api/client";
import { pretty } from "../../api/json";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { Drawer, openDialog } from "../../ui/dialogs";
import { type Options, Segments } from "../../ui/fields";
import { count, Moment, Value } from "../../ui/format";
import { Facts, Panel } from "../../ui/layout";
import { Loaded, useLoad, usePoll } from "../../ui/load";
import { Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import { toast } from "../../ui/toast";
import { appName, useApps } from "../catalog/use-apps";
import { type Delivery, eventName, isLeaving, isRetrying, type Source, type Status } from "./delivery";

const STATUSES: Options<Status | ""> = [
  ["", "All"],
  ["pending", "Waiting"],
  ["delivered", "Delivered"],
  ["dead", "Given up"],
];

const titleOf = ({ event_type, subject_key }: Delivery) =>
  subject_key ? `${eventName(event_type)} for ${subject_key}` : eventName(event_type);

function State({ delivery }: { delivery: Delivery }) {
  if (delivery.status === "delivered") return <Badge state="delivered" />;
  if (delivery.held) return <Badge state="pending" label="Held while its app is off" />;
  if (isLeaving(delivery)) return <Badge state="pending" label="Sending" />;
  return (
    <>
      <Badge state="dead" label={isRetrying(delivery) ? "Failed" : "Given up"} />
      <p class="hint">
        {delivery.last_error}
        {isRetrying(delivery) && (
          <>
            {" "}
            Next attempt <Moment at={delivery.next_attempt_at} />.
          </>
        )}
      </p>
    </>
  );
}

function Details({ id }: { id: string }) {
  const load = useLoad((signal) =>
    api.get("/v1/delivery/items/{delivery_id}", { delivery_id: id }, { signal }),
  );
  return (
    <Loaded of={load}>
      {(delivery) => (
        <>
          <Facts
            pairs={[
              ["State", <State key="state" delivery={delivery} />],
              ["Event", <code key="event">{delivery.event_type}</code>],
              ["Delivery id", <code key="id">{delivery.id}</code>],
            ]}
          />
          <Panel title="Attempts">
            <Table
              label="Attempts"
              rows={delivery.attempts ?? []}
              columns={[
                { heading: "Attempt", cell: (each) => each.attempt },
                { heading: "At", cell: (each) => <Moment at={each.at} />, kind: "tight" },
                { heading: "Answer", cell: (each) => <Value of={each.error ?? each.status_code} /> },
                { heading: "Took", cell: (each) => `${count(each.duration_ms ?? 0)} ms`, kind: "number" },
              ]}
            />
          </Panel>
          <h2>Payload</h2>
          <pre>{pretty(delivery.payload)}</pre>
        </>
      )}
    </Loaded>
  );
}

function Actions({ delivery }: { delivery: Delivery }) {
  const title = titleOf(delivery);
  const sendAgain = async () => {
    await api.post("/v1/delivery/items/{delivery_id}/replay", { delivery_id: delivery.id });
    toast("It is being sent again.");
    refresh();
  };
  const show = () =>
    openDialog((close) => (
      <Drawer title={title} onClose={close}>
        <Details id={delivery.id} />
      </Drawer>
    ));
  return (
    <>
      {(delivery.status !== "pending" || isRetrying(delivery)) && (
        <Button kind="quiet" name={`Send again: ${title}`} onClick={sendAgain}>
          Send again
        </Button>
      )}
      <Button kind="quiet" name={`Details: ${title}`} onClick={show}>
        Details
      </Button>
    </>
  );
}

function Subject({ delivery: { app_id, run_id, subject_key } }: { delivery: Delivery }) {
  if (app_id && subject_key) return <a href={path`#/subjects/${app_id}/${subject_key}`}>{subject_key}</a>;
  return run_id ? <a href={path`#/runs/${run_id}`}>The run</a> : <Value of={null} />;
}

interface DeliveriesProps {
  title: string;
  about?: ComponentChildren;
  source: Source;
  /** For a list that has one status only. */
  none?: string;
}

export function Deliveries({ title, about, source, none }: DeliveriesProps) {
  const asked = useQuery().status;
  const status = STATUSES.find(([each]) => each === asked)?.[0] || undefined;
  const page = usePage((position, signal) => source({ ...position, status }, signal), [status]);
  const apps = useApps();
  usePoll(page.reload, page.data?.items.some(isLeaving) ?? false, 2000);
  return (
    <Panel
      title={title}
      about={about}
      actions={
        <>
          {!none && (
            <Segments
              label="Status"
              options={STATUSES}
              value={status ?? ""}
              onChange={(status) => setQuery({ status })}
            />
          )}
          <Button onClick={refresh}>Refresh</Button>
        </>
      }
    >
      <Paged
        of={page}
        empty={<Empty title={none ?? (status ? "None with this status" : "Nothing sent yet")} />}
      >
        {(deliveries) => (
          <Table
            label={title}
            rows={deliveries}
            rowKey={(each) => each.id}
            columns={[
              { heading: "Event", cell: (each) => eventName(each.event_type), kind: "tight" },
              { heading: "App", cell: (each) => appName(apps.data, each.app_id) ?? each.app },
              { heading: "Subject", cell: (each) => <Subject delivery={each} /> },
              { heading: "Happened", cell: (each) => <Moment at={each.created_at} />, kind: "tight" },
              { heading: "State", cell: (each) => <State delivery={each} /> },
              { heading: "Actions", cell: (each) => <Actions delivery={each} />, kind: "actions" },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
