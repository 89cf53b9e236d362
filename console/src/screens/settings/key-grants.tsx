import { useState } from "preact/hooks";
import { refresh } from "../../address";
import { api, type Schema } from "../../api/client";
import { Button } from "../../ui/button";
import { Ask, openDialog } from "../../ui/dialogs";
import { SelectField } from "../../ui/fields";
import { Moment, words } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Empty, Notice } from "../../ui/states";
import { Table } from "../../ui/table";
import type { Entry } from "../app/app";
import { LevelField, levelIn } from "./levels";

type Key = Schema<"ApiKey">;

const Effect = ({ of: key }: { of: Key }) =>
  key.scopes.length ? (
    <Notice tone="unsure">
      <p>
        A grant does not confine this key: it can still {key.scopes.join(" and ")} the runs, reviews and
        tables of the whole workspace. For a confined key, make a new one with “Only chosen apps”.
      </p>
      {!key.strict && (
        <p>
          It will, for good, stop reaching the apps that it is not granted. That may stop a program that uses
          it.
        </p>
      )}
    </Notice>
  ) : (
    <p class="muted">This key reaches only the apps that it is granted.</p>
  );

function GrantKey({ app, keys, onClose }: { app: Entry; keys: Key[]; onClose: () => void }) {
  const [key_id, choose] = useState("");
  const key = keys.find((each) => each.id === key_id);
  const grant = (values: FormData) =>
    api
      .post("/v1/apps/{app_id}/clients", { app_id: app.id }, { key_id, level: levelIn(values) })
      .then(refresh);
  return (
    <Ask title={`Let a key call ${app.display_name}`} verb="Grant" act={grant} onClose={onClose}>
      <SelectField
        label="Key"
        required
        options={[
          ["", "Choose a key"],
          ...keys.map((each) => [each.id, `${each.name} (${each.masked_prefix})`] as const),
        ]}
        value={key_id}
        onChange={choose}
      />
      <LevelField />
      {key && <Effect of={key} />}
    </Ask>
  );
}

export function KeyGrants({ app }: { app: Entry }) {
  const app_id = app.id;
  const page = usePage(
    ({ cursor, limit }, signal) =>
      api.get("/v1/apps/{app_id}/clients", { app_id, cursor, limit }, { signal }).then(byCursor),
    [],
    { prefix: "keys" },
  );
  async function grant() {
    const keys = await api.all("/v1/apps/pickable-clients");
    if (!keys.length) throw new Error("There is no key to grant. Make one under Keys.");
    openDialog((close) => <GrantKey app={app} keys={keys} onClose={close} />);
  }
  return (
    <Panel
      title="Who may call it"
      actions={
        <Button icon="plus" onClick={grant}>
          Grant a key
        </Button>
      }
    >
      <Paged
        of={page}
        empty={
          <Empty title="No key is granted">
            Keys for the whole workspace reach this app without a grant.
          </Empty>
        }
      >
        {(grants) => (
          <Table
            label="Keys that may call the app"
            rows={grants}
            rowKey={(each) => each.id}
            columns={[
              { heading: "Key", cell: (each) => `${each.key_name} (${each.masked_prefix})` },
              { heading: "Level", cell: (each) => words(each.level) },
              { heading: "Granted", cell: (each) => <Moment at={each.created_at} />, kind: "tight" },
              {
                heading: "Actions",
                kind: "actions",
                cell: ({ id, key_name }) => (
                  <Removal
                    verb="Revoke"
                    name={key_name}
                    remove={() =>
                      api.delete("/v1/apps/{app_id}/clients/{grant_id}", { app_id, grant_id: id })
                    }
                  >
                    <p>The key loses this level on this app.</p>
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
