import { path, setQuery, useQuery } from "../../address";
import { api } from "../../api/client";
import { Badge, Mark } from "../../ui/badges";
import { SelectField, TextField } from "../../ui/fields";
import { count, Moment, shortId } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { usePoll } from "../../ui/load";
import { Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import type { App } from "../app/app";
import { isUnderWay, type Run, RunTags, rulesOf, STATUSES, starterOf } from "../run/run";
import { OUTCOMES } from "../verdict/wording";

function Result({ run }: { run: Run }) {
  const { status, outcome, decision, summary, resolution } = run;
  if (status !== "completed" || !summary) return <Badge state={status} label={STATUSES[status]} />;
  return outcome ? (
    <div class="row">
      <Badge state={outcome} /> {decision}
      {resolution && <Badge state={resolution.outcome} label={`Later ${resolution.outcome}`} />}
    </div>
  ) : (
    <div class="tallies">
      {OUTCOMES.map((each) => (
        <span key={each} class="counted">
          <Mark state={each} />
          {count(summary[each])}
        </span>
      ))}
    </div>
  );
}

/** The list shows local times, so a day is the user's own. */
function instant(day: string | undefined, time: string): string | undefined {
  const moment = new Date(`${day}T${time}`);
  return Number.isNaN(moment.getTime()) ? undefined : moment.toISOString();
}

export function History({ app }: { app: App }) {
  const { kind = "", status = "", from, to } = useQuery();
  const page = usePage(
    async ({ offset, limit }, signal) => {
      const filter = {
        dry_run: kind ? kind === "dry" : null,
        status: (status || null) as Run["status"] | null,
        from: instant(from, "00:00:00"),
        to: instant(to, "23:59:59.999"),
      };
      const { runs, total } = await api.get(
        "/v1/apps/{app_id}/runs",
        { app_id: app.id, offset, limit, ...filter },
        { signal },
      );
      return { items: runs, total };
    },
    [app.id, kind, status, from, to],
  );
  usePoll(page.reload, page.data?.items.some(isUnderWay) ?? false, 3000);
  const none =
    kind || status || from || to ? (
      <Empty title="No run matches">Loosen a filter.</Empty>
    ) : (
      <Empty title="No runs yet">
        Runs start here, from another program, on a schedule or with new data.
      </Empty>
    );
  return (
    <>
      <div class="filters">
        <SelectField
          label="Kind"
          options={[
            ["", "Live and dry"],
            ["live", "Live"],
            ["dry", "Dry"],
          ]}
          value={kind}
          onChange={(kind) => setQuery({ kind })}
        />
        <SelectField
          label="Status"
          options={[["", "Any"], ...Object.entries(STATUSES)]}
          value={status}
          onChange={(status) => setQuery({ status })}
        />
        <TextField
          label="From"
          type="date"
          value={from ?? ""}
          onInput={(from) => setQuery({ from }, { replace: true })}
        />
        <TextField
          label="To"
          type="date"
          value={to ?? ""}
          onInput={(to) => setQuery({ to }, { replace: true })}
        />
      </div>
      <Panel title="History">
        <Paged of={page} empty={none}>
          {(runs) => (
            <Table
              label="Runs"
              rows={runs}
              rowKey={(run) => run.id}
              columns={[
                {
                  heading: "Run",
                  cell: (run) => (
                    <div class="row">
                      <a class="run-name clip" href={path`#/runs/${run.id}`}>
                        {run.file_name ?? shortId(run.id)}
                      </a>
                      <RunTags run={run} />
                    </div>
                  ),
                },
                { heading: "Result", cell: (run) => <Result run={run} /> },
                { heading: "Rules", cell: rulesOf },
                { heading: "Started by", cell: starterOf },
                { heading: "Started", cell: (run) => <Moment at={run.created_at} />, kind: "tight" },
              ]}
            />
          )}
        </Paged>
      </Panel>
    </>
  );
}
