import { api, type Schema } from "../../api/client";
import { may } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { openDialog } from "../../ui/dialogs";
import { count, Moment, plural } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { usePoll } from "../../ui/load";
import { Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import type { Entry } from "../app/app";
import { loadApps } from "../catalog/use-apps";
import { RetentionDialog } from "./dialog";
import { period } from "./terms";

type Retention = Schema<"Retention">;

const WHY_KEPT: Record<string, string> = {
  hold: "for the hold",
  acceptance_case: "for an acceptance case",
  open_review: "for an open review",
  unfinished: "as unfinished",
};

const isPruning = ({ last_pruning }: Retention) => ["queued", "running"].includes(last_pruning?.status ?? "");

function LastPruning({ of: retention }: { of: Retention }) {
  const { last_pruning: last, removal_error, locked_objects } = retention;
  if (!last) return <span class="muted">None yet</span>;
  if (isPruning(retention)) return <Badge state="running" label="Pruning" />;
  const kept = Object.entries(last.kept).map(([why, runs]) => `${count(runs)} kept ${WHY_KEPT[why] ?? why}`);
  const failure = last.error ?? removal_error;
  return (
    <>
      {[`${plural(last.pruned, "run")} pruned`, ...kept].join(", ")}
      <p class="hint">
        <Moment at={last.completed_at} />
        {locked_objects > 0 && `. Object Lock still holds ${plural(locked_objects, "object")}.`}
      </p>
      {failure && <p class="field-error">{failure.message}</p>}
    </>
  );
}

const Change = ({ app, retention }: { app: Entry; retention: Retention }) => (
  <Button
    kind="quiet"
    name={`Change retention of ${app.display_name}`}
    onClick={() => openDialog((close) => <RetentionDialog app={app} current={retention} onClose={close} />)}
  >
    Change
  </Button>
);

export function RetentionTab() {
  const page = usePage(async ({ offset, limit }, signal) => {
    const apps = await loadApps(signal);
    const items = apps.slice(offset, offset + limit).map(async (app) => ({
      app,
      retention: await api.get("/v1/apps/{app_id}/retention", { app_id: app.id }, { signal }),
    }));
    return { items: await Promise.all(items), total: apps.length };
  });
  usePoll(page.reload, page.data?.items.some(({ retention }) => isPruning(retention)) ?? false, 2000);
  return (
    <Panel
      title="Retention"
      about="How long each app keeps its runs' rows and verdicts. Seals and standing decisions stay for ever."
    >
      <Paged of={page} empty={<Empty title="No apps yet" />}>
        {(rows) => (
          <Table
            label="Retention"
            rows={rows}
            rowKey={({ app }) => app.id}
            columns={[
              {
                heading: "App",
                cell: ({ app, retention }) => (
                  <>
                    {app.display_name} {retention.hold && <Badge state="on_hold" tone="busy" />}
                  </>
                ),
              },
              { heading: "Live runs", cell: ({ retention }) => period(retention.days), kind: "tight" },
              {
                heading: "Dry runs",
                cell: ({ retention }) => period(retention.dry_run_days ?? retention.days),
                kind: "tight",
              },
              { heading: "Last pruning", cell: ({ retention }) => <LastPruning of={retention} /> },
              may("owner") && { heading: "Actions", cell: (row) => <Change {...row} />, kind: "actions" },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
