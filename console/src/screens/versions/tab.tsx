import { hrefWith, setQuery, useQuery, withQuery } from "../../address";
import { api, type Schema } from "../../api/client";
import { may } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { Moment, Value } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import type { App } from "../app/app";
import { activate, discard } from "./actions";
import { VersionDetail } from "./detail";
import { nameOf } from "./version";

type Version = Schema<"VersionView">;

function Actions({ app, version: { version, status } }: { app: App; version: Version }) {
  const active = app.active?.version;
  const verb = version < (active ?? 0) ? "Roll back to" : "Return to";
  const comparable = may("operate") && app.mode !== "external" && active && version !== active;
  const sides = { baseline: Math.min(version, active ?? 0), candidate: Math.max(version, active ?? 0) };
  return (
    <div class="row">
      {comparable && (
        <a class="button" href={withQuery(`${app.href}/diff`, sides)}>
          Compare with {active}
        </a>
      )}
      {may("configure") && status === "superseded" && (
        <Button onClick={() => activate(app, version, verb)}>
          {verb} {version}
        </Button>
      )}
      {app.editable && status === "draft" && <Button onClick={() => discard(app, version)}>Discard</Button>}
    </div>
  );
}

export function VersionsTab({ app }: { app: App }) {
  const { version: opened = "", offset } = useQuery();
  const page = usePage(({ cursor, limit }, signal) =>
    api.get("/v1/apps/{app_id}/versions", { app_id: app.id, cursor, limit }, { signal }).then(byCursor),
  );
  return (
    <Panel>
      <Paged of={page} empty={<Empty title="No versions yet">Saving the rules makes the first draft.</Empty>}>
        {(versions) => (
          <Table
            label="Versions"
            rows={versions}
            rowKey={({ id }) => id}
            columns={[
              {
                heading: "Version",
                kind: "tight",
                cell: (each) => <a href={hrefWith({ version: each.version, offset })}>{nameOf(each)}</a>,
              },
              {
                heading: "Status",
                cell: ({ status }) => <Badge state={status === "published" ? "active" : status} />,
              },
              { heading: "Published", kind: "tight", cell: (each) => <Moment at={each.published_at} /> },
              {
                heading: "By",
                cell: ({ published_by, override_reason, rollbacks }) => (
                  <>
                    <Value of={published_by} />
                    {override_reason && <p class="hint">Gate overridden: {override_reason}</p>}
                    {rollbacks.length > 0 && <p class="hint">Made active again by {rollbacks.at(-1)?.by}</p>}
                  </>
                ),
              },
              {
                heading: "Actions",
                kind: "actions",
                cell: (version) => <Actions app={app} version={version} />,
              },
            ]}
          />
        )}
      </Paged>
      {/^\d{1,9}$/.test(opened) && (
        <VersionDetail
          key={opened}
          app={app}
          number={Number(opened)}
          onClose={() => setQuery({ version: null, offset })}
        />
      )}
    </Panel>
  );
}
