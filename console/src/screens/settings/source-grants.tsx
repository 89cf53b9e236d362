import { refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { ask } from "../../ui/dialogs";
import { SelectField } from "../../ui/fields";
import { textOf } from "../../ui/form";
import { Moment, words } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import type { Entry } from "../app/app";

async function grantSource(app: Entry) {
  const sources = (await api.all("/v1/apps/pickable-resources")).filter(({ id }) => id !== app.id);
  if (!sources.length) throw new Error("This workspace has no source to grant yet. Add one under Data.");
  ask({
    title: `Let ${app.display_name} read a source`,
    body: (
      <SelectField
        label="Source"
        name="source"
        options={sources.map(({ id, name, kind }) => [id, `${name} (${words(kind).toLowerCase()})`])}
      />
    ),
    verb: "Grant",
    act: (values) => {
      const ref = textOf(values, "source");
      const kind = sources.find(({ id }) => id === ref)?.kind as Schema<"NewGrant">["kind"];
      return api.post("/v1/apps/{app_id}/grants", { app_id: app.id }, { kind, ref }).then(refresh);
    },
  });
}

export function SourceGrants({ app }: { app: Entry }) {
  const app_id = app.id;
  const page = usePage(
    ({ cursor, limit }, signal) =>
      api.get("/v1/apps/{app_id}/grants", { app_id, cursor, limit }, { signal }).then(byCursor),
    [],
    { prefix: "sources" },
  );
  return (
    <Panel
      title="What it may read"
      actions={
        <Button icon="plus" onClick={() => grantSource(app)}>
          Grant a source
        </Button>
      }
    >
      <Paged
        of={page}
        empty={
          <Empty title="No source is granted">
            A database always needs a grant. Other sources need one when the author may not read them.
          </Empty>
        }
      >
        {(grants) => (
          <Table
            label="Sources that the app may read"
            rows={grants}
            rowKey={(each) => each.id}
            columns={[
              { heading: "Source", cell: (each) => each.name },
              { heading: "Kind", cell: (each) => words(each.kind) },
              { heading: "Granted", cell: (each) => <Moment at={each.created_at} />, kind: "tight" },
              {
                heading: "Actions",
                kind: "actions",
                cell: ({ id, name }) => (
                  <Removal
                    verb="Revoke"
                    name={name}
                    remove={() => api.delete("/v1/apps/{app_id}/grants/{grant_id}", { app_id, grant_id: id })}
                  >
                    <p>Runs that rely on this grant will fail.</p>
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
