import { api, type Schema } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { openDialog } from "../../ui/dialogs";
import { Moment } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Empty, Notice } from "../../ui/states";
import { Table } from "../../ui/table";
import type { Entry } from "../app/app";
import { appName, loadApps } from "../catalog/use-apps";
import { NewKey } from "./new-key";

type Key = Schema<"ApiKey">;

function reachOf(key: Key, apps: Entry[]): string {
  if (key.app_id) return `Service key of ${appName(apps, key.app_id) ?? "a deleted app"}`;
  const scopes = key.scopes.join(" and ");
  if (!key.strict) return scopes ? `The whole workspace: ${scopes}` : "Nothing yet";
  const granted = key.grants.flatMap(({ app_id, level }) => {
    const name = appName(apps, app_id);
    return name ? [`${name} (${level})`] : [];
  });
  const named = granted.join(", ") || "No app";
  if (scopes) return `${named}, and ${scopes} on all runs, reviews and tables`;
  return granted.length ? `Only ${named}` : named;
}

function Revoke({ of: key, apps }: { of: Key; apps: Entry[] }) {
  const served = appName(apps, key.app_id);
  return (
    <Removal
      verb="Revoke"
      name={key.name}
      remove={() => api.delete("/v1/account/keys/{key_id}", { key_id: key.id })}
    >
      {served && (
        <Notice tone="unsure">
          This also suspends {served}: it takes no runs until you resume it on its Install page. To replace
          the key without stopping the app, choose Rotate secrets there.
        </Notice>
      )}
      <p>Every program that holds this key is refused from now on.</p>
    </Removal>
  );
}

export function KeysTab() {
  const page = usePage(async ({ cursor, limit }, signal) => {
    const [keys, apps] = await Promise.all([
      api.get("/v1/account/keys", { cursor, limit }, { signal }),
      loadApps(signal),
    ]);
    return { ...byCursor(keys), apps };
  });
  const apps = page.data?.apps ?? [];
  const create = () => openDialog((close) => <NewKey apps={apps} onClose={close} />);
  return (
    <Panel
      title="API keys"
      about="For programs and agents."
      actions={
        <Button kind="primary" icon="plus" disabled={!page.data} onClick={create}>
          New key
        </Button>
      }
    >
      <Paged of={page} empty={<Empty title="No keys">Make one for each program that calls the API.</Empty>}>
        {(keys) => (
          <Table
            label="Keys"
            rows={keys}
            rowKey={(key) => key.id}
            columns={[
              { heading: "Name", cell: (key) => key.name },
              { heading: "Key", cell: (key) => <code>{key.masked_prefix}</code>, kind: "tight" },
              { heading: "Reaches", cell: (key) => reachOf(key, apps) },
              { heading: "Status", cell: (key) => <Badge state={key.status} /> },
              {
                heading: "Expires",
                cell: (key) => (key.expires_at ? <Moment at={key.expires_at} /> : "Never"),
                kind: "tight",
              },
              {
                heading: "Actions",
                cell: (key) => key.status === "active" && <Revoke of={key} apps={apps} />,
                kind: "actions",
              },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
