import { refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { Choice, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Value } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { Removal } from "../../ui/removal";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import { createdOnce, NewSecretField, type Once, showSecret } from "./subscriber";

type Destination = Schema<"DestinationView">;

function headersIn(text: string): Record<string, string> {
  const pairs = text
    .split("\n")
    .filter((line) => line.trim())
    .map((line, position) => {
      const [, name, value] = line.match(/^\s*([^:\s]+)\s*:(.*)$/s) ?? [];
      if (name === undefined || value === undefined) {
        throw new Error(`Headers: write line ${position + 1} as a name, a colon and a value.`);
      }
      return [name, value.trim()];
    });
  return Object.fromEntries(pairs);
}

async function save(values: FormData, once: Once, existing?: Destination): Promise<void> {
  const typed = textOf(values, "headers");
  const headers = typed || values.has("no_headers") ? headersIn(typed) : undefined;
  const wanted = {
    name: textOf(values, "name"),
    type: "webhook" as const,
    signing_secret: textOf(values, "signing_secret") || null,
    config: { url: textOf(values, "url"), headers },
  };
  if (existing)
    await api.put("/v1/delivery/destinations/{destination_id}", { destination_id: existing.id }, wanted);
  else {
    const { signing_secret } = await api.post("/v1/delivery/destinations", {}, wanted, once);
    showSecret("The destination's secret", signing_secret);
  }
  refresh();
}

function edit(existing?: Destination) {
  const held = existing?.header_names?.join(", ");
  const once = createdOnce();
  ask({
    title: existing ? `Edit ${existing.name}` : "New destination",
    verb: "Save",
    act: (values) => save(values, once, existing),
    body: (
      <>
        <TextField label="Name" name="name" required defaultValue={existing?.name} />
        <TextField
          label="URL"
          name="url"
          type="url"
          required
          placeholder="https://"
          defaultValue={existing?.config.url}
        />
        <TextField
          label="Headers (optional)"
          name="headers"
          multiline
          placeholder="Authorization: Bearer …"
          hint={
            held
              ? `Leave this empty to keep ${held}. A new host needs them again.`
              : "One on each line. They are stored encrypted, and not shown again."
          }
        />
        {held && <Choice name="no_headers">Remove its headers</Choice>}
        {existing && <NewSecretField name="signing_secret" />}
      </>
    ),
  });
}

const Actions = ({ of }: { of: Destination }) => (
  <>
    <Button kind="quiet" name={`Edit ${of.name}`} onClick={() => edit(of)}>
      Edit
    </Button>
    <Removal
      verb="Delete"
      name={of.name}
      remove={() => api.delete("/v1/delivery/destinations/{destination_id}", { destination_id: of.id })}
    >
      <p>Its secret and its headers go with it.</p>
    </Removal>
  </>
);

export const Destinations = ({ destinations }: { destinations: Destination[] }) => (
  <Panel
    title="Destinations"
    about="Where to send. Unlike a webhook, a destination can have headers and can take sealed records."
    actions={
      <Button icon="plus" onClick={() => edit()}>
        New destination
      </Button>
    }
  >
    {destinations.length ? (
      <Table
        label="Destinations"
        rows={destinations}
        rowKey={(each) => each.id}
        columns={[
          { heading: "Name", cell: (each) => each.name },
          { heading: "URL", cell: (each) => <code>{each.config.url}</code> },
          { heading: "Headers", cell: (each) => <Value of={each.header_names?.join(", ") || null} /> },
          { heading: "Actions", cell: (each) => <Actions of={each} />, kind: "actions" },
        ]}
      />
    ) : (
      <Empty title="No destinations" />
    )}
  </Panel>
);
