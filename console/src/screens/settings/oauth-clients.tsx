import { refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { ask, revealOnce } from "../../ui/dialogs";
import { Choice, Group, TextField } from "../../ui/fields";
import { textOf, textsOf } from "../../ui/form";
import { Moment } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";

const SCOPES = {
  "apps:read": "Read apps, runs and reviews",
  "apps:operate": "Start runs and resolve reviews",
  write: "Run, change and publish apps",
};

async function create(values: FormData): Promise<void> {
  const scopes = textsOf(values, "scopes") as Schema<"NewMachineClient">["scopes"];
  if (!scopes.length) throw new Error("Choose at least one thing that it may do.");
  const made = await api.post("/v1/account/oauth-clients", {}, { name: textOf(values, "name"), scopes });
  refresh();
  revealOnce(`Credentials of ${made.name}`, {
    "Client id": made.client_id,
    "Client secret": made.client_secret,
  });
}

const register = () =>
  ask({
    title: "New OAuth client",
    verb: "Create client",
    act: create,
    body: (
      <>
        <TextField label="Name" name="name" required hint="The program that will hold it." />
        <Group legend="In the whole workspace, it may">
          <div class="grid">
            {Object.entries(SCOPES).map(([scope, meaning]) => (
              <Choice key={scope} name="scopes" value={scope} defaultChecked={scope === "apps:read"}>
                {meaning}
              </Choice>
            ))}
          </div>
        </Group>
      </>
    ),
  });

export function OAuthClientsTab() {
  const page = usePage(({ cursor, limit }, signal) =>
    api.get("/v1/account/oauth-clients", { cursor, limit }, { signal }).then(byCursor),
  );
  return (
    <Panel
      title="OAuth clients"
      about={`For programs that get short-lived tokens from ${location.origin}/oauth/token.`}
      actions={
        <Button kind="primary" icon="plus" onClick={register}>
          New client
        </Button>
      }
    >
      <Paged
        of={page}
        empty={
          <Empty title="No clients">An agent that acts for a person needs none: it registers itself.</Empty>
        }
      >
        {(clients) => (
          <Table
            label="OAuth clients"
            rows={clients}
            rowKey={(each) => each.id}
            columns={[
              { heading: "Name", cell: (each) => each.name },
              { heading: "Client id", cell: (each) => <code>{each.client_id}</code> },
              { heading: "Scopes", cell: (each) => each.scopes.join(", ") },
              { heading: "Created", cell: (each) => <Moment at={each.created_at} />, kind: "tight" },
              {
                heading: "Actions",
                kind: "actions",
                cell: ({ client_id, name }) => (
                  <Removal
                    verb="Delete"
                    name={name}
                    remove={() => api.delete("/v1/account/oauth-clients/{client_id}", { client_id })}
                  >
                    <p>Its secret and all its tokens stop working at once.</p>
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
