import { refresh } from "../../address";
import { api } from "../../api/client";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { Choice, TextField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import { toast } from "../../ui/toast";
import { DeletionEffect, loadReads, Readers, readsOf } from "./readers";

async function save(values: FormData): Promise<void> {
  const { name } = await api.post(
    "/v1/connections",
    {},
    {
      name: textOf(values, "name"),
      host: textOf(values, "host"),
      port: Number(textOf(values, "port")),
      database: textOf(values, "database"),
      user: textOf(values, "user"),
      password: String(values.get("password")),
      tls: values.has("tls"),
      ca_certificate: textOf(values, "ca_certificate") || null,
    },
  );
  toast(`${name} is saved. An app reads it once it has a grant.`, "good", {
    href: "#/settings/grants",
    label: "Grants",
  });
  refresh();
}

const connect = () =>
  ask({
    title: "Connect a PostgreSQL database",
    verb: "Save",
    act: save,
    body: (
      <>
        <TextField label="Name" name="name" required hint="Apps find it by this name." />
        <div class="field-row">
          <TextField label="Host" name="host" required />
          <TextField
            label="Port"
            name="port"
            type="number"
            min={1}
            max={65535}
            required
            defaultValue="5432"
          />
        </div>
        <TextField label="Database" name="database" required />
        <div class="field-row">
          <TextField label="User" name="user" required hint="One who may see only what apps need." />
          <TextField label="Password" name="password" type="password" autocomplete="new-password" required />
        </div>
        <Choice name="tls" defaultChecked>
          Encrypt the connection with TLS
        </Choice>
        <TextField
          label="Certificate authority (optional)"
          name="ca_certificate"
          multiline
          hint="The text of its PEM file, if the database's certificate is not from a public authority."
        />
      </>
    ),
  });

export function Connections() {
  const page = usePage(async ({ cursor, limit }, signal) => {
    const [listed, reads] = await Promise.all([
      api.get("/v1/connections", { cursor, limit }, { signal }),
      loadReads(signal),
    ]);
    return {
      items: listed.data.map((each) => ({ ...each, reads: readsOf(reads, "database", each) })),
      next: byCursor(listed).next,
    };
  });
  return (
    <Panel
      title="Connections"
      about="Databases that apps query when they run. Queries only read."
      actions={
        <Button kind="primary" icon="plus" onClick={connect}>
          New connection
        </Button>
      }
    >
      <Paged
        of={page}
        empty={<Empty title="No connections">Add one to let rules read a PostgreSQL database.</Empty>}
      >
        {(connections) => (
          <Table
            label="Connections"
            rows={connections}
            rowKey={(each) => each.id}
            columns={[
              { heading: "Name", cell: (each) => each.name },
              {
                heading: "Database",
                cell: (each) => <code>{`${each.user}@${each.host}:${each.port}/${each.database}`}</code>,
              },
              { heading: "Encrypted", cell: (each) => (each.tls ? "Yes" : "No") },
              { heading: "Read by", cell: (each) => <Readers reads={each.reads} /> },
              {
                heading: "Actions",
                kind: "actions",
                cell: ({ id, name, reads }) => (
                  <Removal
                    verb="Delete"
                    name={name}
                    remove={() => api.delete("/v1/connections/{source_id}", { source_id: id })}
                  >
                    <DeletionEffect reads={reads} />
                  </Removal>
                ),
              },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
