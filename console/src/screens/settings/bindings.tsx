import { useState } from "preact/hooks";
import { path, refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { asText } from "../../api/json";
import { Button } from "../../ui/button";
import { Ask, openDialog } from "../../ui/dialogs";
import { type Options, SelectField, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Panel } from "../../ui/layout";
import { Removal } from "../../ui/removal";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import type { Entry } from "../app/app";
import { appName } from "../catalog/use-apps";
import { EVENTS, eventName, ofBinding } from "../deliveries/delivery";
import { Health } from "../deliveries/health";
import { createdOnce } from "./subscriber";

type Binding = Schema<"BindingView">;

interface Choices {
  destinations: Schema<"DestinationView">[];
  apps: Entry[];
}

const ACT = "app.action.execute";

const described = (match: Record<string, unknown>, apps: Entry[]): string[] =>
  Object.entries(match).map(([name, value]) =>
    name === "app_id" ? (appName(apps, asText(value)) ?? "a deleted app") : `${name} is ${asText(value)}`,
  );

/** A value that is set and no longer on offer stays one of the options, so that saving does not widen the match. */
const including = (options: Options, value: string, label = value): Options =>
  options.some(([each]) => each === value) ? options : [...options, [value, label]];

function BindingDialog({
  existing,
  destinations,
  apps,
  onClose,
}: Choices & { existing?: Binding; onClose: () => void }) {
  const { app_id: matchedApp = "", act: matchedAct = "", ...others } = existing?.signal_filter.match ?? {};
  const [event_type, setEvent] = useState(existing?.signal_filter.event_type ?? ACT);
  const [app_id, setApp] = useState(asText(matchedApp));
  const [act, setAct] = useState(asText(matchedAct));
  const [once] = useState(createdOnce);
  const acts = apps
    .filter((app) => !app_id || app.id === app_id)
    .flatMap((app) => (app.contract.acts as { name: string }[] | undefined) ?? [])
    .map(({ name }) => name);

  async function save(values: FormData) {
    const match = { ...others, ...(app_id && { app_id }), ...(event_type === ACT && act && { act }) };
    const wanted = {
      name: textOf(values, "name"),
      destination_id: textOf(values, "destination"),
      signal_filter: { event_type, match },
    };
    await (existing
      ? api.put("/v1/delivery/bindings/{binding_id}", { binding_id: existing.id }, wanted)
      : api.post("/v1/delivery/bindings", {}, wanted, once));
    refresh();
  }

  return (
    <Ask title={existing ? `Edit ${existing.name}` : "New binding"} verb="Save" act={save} onClose={onClose}>
      <TextField label="Name" name="name" required defaultValue={existing?.name} />
      <SelectField
        label="Event"
        options={including(Object.entries(EVENTS), event_type)}
        value={event_type}
        onChange={setEvent}
      />
      <SelectField
        label="Of the app"
        options={including(
          [["", "Any app"], ...apps.map((app) => [app.id, app.display_name] as const)],
          app_id,
          "A deleted app",
        )}
        value={app_id}
        onChange={setApp}
      />
      {event_type === ACT && (
        <SelectField
          label="Act"
          options={including(
            [["", "Any act"], ...[...new Set(acts)].map((name) => [name, name] as const)],
            act,
          )}
          value={act}
          onChange={setAct}
        />
      )}
      {Object.keys(others).length > 0 && (
        <p class="muted">And only where {described(others, apps).join(" and ")}.</p>
      )}
      <SelectField
        label="Send to"
        name="destination"
        options={destinations.map(({ id, name }) => [id, name])}
        defaultValue={existing?.destination_id}
      />
    </Ask>
  );
}

export function Bindings({ bindings, ...choices }: Choices & { bindings: Binding[] }) {
  const { destinations, apps } = choices;
  const edit = (existing?: Binding) =>
    openDialog((close) => <BindingDialog {...choices} existing={existing} onClose={close} />);
  const sends = ({ signal_filter: { event_type, match } }: Binding) =>
    [eventName(event_type), ...described(match, apps)].join(" · ");
  const actions = (binding: Binding) => (
    <>
      <a class="button quiet" href={path`#/settings/delivery/${binding.id}`}>
        Deliveries
      </a>
      <Button kind="quiet" name={`Edit ${binding.name}`} onClick={() => edit(binding)}>
        Edit
      </Button>
      <Removal
        verb="Delete"
        name={binding.name}
        remove={() => api.delete("/v1/delivery/bindings/{binding_id}", { binding_id: binding.id })}
      >
        <p>It sends nothing more, not even what is waiting for a retry.</p>
      </Removal>
    </>
  );
  return (
    <Panel
      title="Bindings"
      about="What to send, and to which destination."
      actions={
        <Button icon="plus" disabled={!destinations.length} onClick={() => edit()}>
          New binding
        </Button>
      }
    >
      {bindings.length ? (
        <Table
          label="Bindings"
          rows={bindings}
          rowKey={(each) => each.id}
          columns={[
            { heading: "Name", cell: (each) => each.name },
            { heading: "Sends", cell: sends },
            {
              heading: "To",
              cell: (each) => destinations.find(({ id }) => id === each.destination_id)?.name,
            },
            { heading: "Health", cell: (each) => <Health source={ofBinding(each.id)} /> },
            { heading: "Actions", cell: actions, kind: "actions" },
          ]}
        />
      ) : (
        <Empty title="No bindings">{destinations.length ? null : "Add a destination first."}</Empty>
      )}
    </Panel>
  );
}
