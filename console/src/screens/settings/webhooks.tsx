import { path, refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { Tag } from "../../ui/badges";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { Choice, Group, TextField } from "../../ui/fields";
import { textOf, textsOf } from "../../ui/form";
import { Back, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Empty, Notice } from "../../ui/states";
import { Table } from "../../ui/table";
import { eventName, ofWebhook } from "../deliveries/delivery";
import { Health } from "../deliveries/health";
import { Deliveries } from "../deliveries/list";
import { createdOnce, NewSecretField, type Once, showSecret } from "./subscriber";

type Webhook = Schema<"WebhookView">;

async function save(values: FormData, once: Once, hook?: Webhook): Promise<void> {
  const wanted = {
    url: textOf(values, "url"),
    events: textsOf(values, "events"),
    is_active: values.has("is_active"),
    secret: textOf(values, "secret") || null,
  };
  if (!wanted.events.length) throw new Error("Choose at least one event.");
  if (hook) await api.patch("/v1/webhooks/{webhook_id}", { webhook_id: hook.id }, wanted);
  else showSecret("The webhook's secret", (await api.post("/v1/webhooks", {}, wanted, once)).secret);
  refresh();
}

async function edit(hook?: Webhook): Promise<void> {
  const offered = (await api.get("/v1/webhooks/events")).data.map(({ event }) => event);
  const once = createdOnce();
  ask({
    title: hook ? "Edit webhook" : "New webhook",
    verb: "Save",
    act: (values) => save(values, once, hook),
    body: (
      <>
        <TextField
          label="URL"
          name="url"
          type="url"
          required
          placeholder="https://"
          defaultValue={hook?.url}
        />
        <Group legend="Events">
          <div class="grid">
            {[...new Set([...offered, ...(hook?.events ?? [])])].map((event) => (
              <Choice key={event} name="events" value={event} defaultChecked={hook?.events.includes(event)}>
                {eventName(event)}
              </Choice>
            ))}
          </div>
        </Group>
        {hook && <NewSecretField name="secret" />}
        <Group
          legend="State"
          hint="What happens while it is paused is never sent to it, and that includes acts."
        >
          <Choice name="is_active" defaultChecked={hook?.is_active ?? true}>
            Send events to it
          </Choice>
        </Group>
      </>
    ),
  });
}

const Actions = ({ hook }: { hook: Webhook }) => (
  <>
    <a class="button quiet" href={path`#/settings/webhooks/${hook.id}`}>
      Deliveries
    </a>
    <Button kind="quiet" onClick={() => edit(hook)}>
      Edit
    </Button>
    <Removal
      verb="Delete"
      name="this webhook"
      remove={() => api.delete("/v1/webhooks/{webhook_id}", { webhook_id: hook.id })}
    >
      <p>Nothing more is sent to {hook.url}, not even what is waiting for a retry.</p>
    </Removal>
  </>
);

function WebhookList() {
  const page = usePage(
    ({ cursor, limit }, signal) => api.get("/v1/webhooks", { cursor, limit }, { signal }).then(byCursor),
    [],
    { size: 10 },
  );
  const events = (hook: Webhook) => (
    <div class="row">
      {hook.events.map((event) => (
        <Tag key={event}>{eventName(event)}</Tag>
      ))}
    </div>
  );
  return (
    <Panel
      title="Webhooks"
      about="Signed events. One that fails is tried again for some hours, and then given up."
      actions={
        <Button kind="primary" icon="plus" onClick={() => edit()}>
          New webhook
        </Button>
      }
    >
      <Paged
        of={page}
        empty={<Empty title="No webhooks">Add one to hear of runs, acts and reviews as they happen.</Empty>}
      >
        {(hooks) => (
          <Table
            label="Webhooks"
            rows={hooks}
            rowKey={(hook) => hook.id}
            columns={[
              { heading: "URL", cell: (hook) => <code>{hook.url}</code> },
              { heading: "Events", cell: events },
              {
                heading: "Health",
                cell: (hook) => <Health source={ofWebhook(hook.id)} paused={!hook.is_active} />,
              },
              { heading: "Actions", cell: (hook) => <Actions hook={hook} />, kind: "actions" },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}

function WebhookDeliveries({ id }: { id: string }) {
  const load = useLoad((signal) => api.get("/v1/webhooks/{webhook_id}", { webhook_id: id }, { signal }));
  return (
    <>
      <Back href="#/settings/webhooks" label="All webhooks" />
      <Loaded of={load}>
        {(hook) => (
          <>
            {!hook.is_active && (
              <Notice tone="unsure">
                This webhook is paused, so nothing can be sent to it.{" "}
                <Button onClick={() => edit(hook)}>Edit</Button>
              </Notice>
            )}
            <Deliveries title="Deliveries" about={hook.url} source={ofWebhook(id)} />
          </>
        )}
      </Loaded>
    </>
  );
}

export const WebhooksTab = ({ id }: { id?: string }) =>
  id ? <WebhookDeliveries key={id} id={id} /> : <WebhookList />;
