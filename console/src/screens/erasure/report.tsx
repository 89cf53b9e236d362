import { path } from "../../address";
import { api, type Schema } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { count, Moment, plural, shortId } from "../../ui/format";
import { Back, Figures, Padded, Panel } from "../../ui/layout";
import { Loaded, useLoad, usePoll } from "../../ui/load";
import { Paged, usePage } from "../../ui/paging";
import { Notice, Problem } from "../../ui/states";
import { Table } from "../../ui/table";
import { appName, useApps } from "../catalog/use-apps";
import { type Erasure, isWorking } from "./erasure";
import { askForErasure } from "./request";

type Remainder = Schema<"Remainder">;

const WHY_KEPT: Record<string, string> = {
  hold: "Its app is on legal hold",
  acceptance_case: "An acceptance case rests on it",
  unfinished: "It has not finished",
  standing_decision: "The value is a subject's key or an output, which its standing decision keeps",
};

/** A locator ends in its column. */
const columnsOf = ({ locators }: Remainder) =>
  [...new Set(locators.map((each) => each.split(":").at(-1)))].join(", ");

function nextStep({ kind, kept }: Remainder): string {
  if (kept) return WHY_KEPT[kept] ?? kept;
  return kind === "run" ? "Prune the run" : "Delete the table, and upload it again without the value";
}

function Remaining({ erasure }: { erasure: Erasure }) {
  const { remaining = [], remaining_total = 0 } = erasure;
  const apps = useApps();
  const page = usePage(async ({ offset, limit }) => ({
    items: remaining.slice(offset, offset + limit),
    total: remaining.length,
  }));
  const where = ({ kind, app_id, run_id, source_id, version }: Remainder) =>
    run_id ? (
      <a href={path`#/runs/${run_id}`}>
        Run {shortId(run_id)} of {appName(apps.data, app_id) ?? "a deleted app"}
      </a>
    ) : (
      <a
        href={path`#/data/${kind === "data_product" ? "products" : "tables"}/${source_id ?? ""}?version=${version ?? ""}`}
      >
        Version {version} of a {kind === "data_product" ? "data product" : "table"}
      </a>
    );
  return (
    <Panel
      title={`The value remains in ${plural(remaining_total, "place")}`}
      about="These cells were not marked as personal, so they can go only with their whole run or table."
      actions={
        remaining.some(({ kind, kept }) => kind === "run" && !kept) && (
          <Button onClick={() => askForErasure({ whole_runs: true })}>Prune these runs</Button>
        )
      }
    >
      <Paged of={page}>
        {(rows) => (
          <Table
            label="Where the value remains"
            rows={rows}
            columns={[
              { heading: "Where", cell: where },
              { heading: "Columns", cell: columnsOf },
              { heading: "To remove it", cell: nextStep },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}

function Outcome({ erasure }: { erasure: Erasure }) {
  const { status, progress, error, cells, pruned_runs, remaining_total } = erasure;
  if (isWorking(erasure)) {
    return (
      <p role="status">
        Searching all runs and tables: {count(progress.done)} done. You can leave this page.
      </p>
    );
  }
  if (status !== "completed")
    return <Problem error={`It did not finish, so ask again. ${error?.message ?? ""}`} />;
  if (remaining_total) return <Notice tone="unsure">The value is not gone yet: see below.</Notice>;
  return cells || pruned_runs ? (
    <Notice tone="good">
      No cell has the value any more. Backups, exports and notes that people typed are not reached.
    </Notice>
  ) : (
    <Notice tone="unsure">No cell had this value. Check its spelling: it must be a cell's whole text.</Notice>
  );
}

export function ErasureReport({ id }: { id: string }) {
  const load = useLoad((signal) => api.get("/v1/erasures/{erasure_id}", { erasure_id: id }, { signal }));
  usePoll(load.reload, Boolean(load.data && isWorking(load.data)));
  return (
    <>
      <Back href="#/settings/erasure" label="All erasures" />
      <Loaded of={load}>
        {(erasure) => (
          <>
            <Panel
              title="Erasure"
              about={
                <>
                  Asked for by {erasure.asked_by}, <Moment at={erasure.created_at} />
                </>
              }
              actions={<Badge state={erasure.status} />}
            >
              {!isWorking(erasure) && (
                <Figures
                  pairs={[
                    ["Cells erased", count(erasure.cells ?? 0)],
                    ["Runs that had them", count(erasure.runs ?? 0)],
                    erasure.whole_runs && ["Runs pruned", count(erasure.pruned_runs ?? 0)],
                    erasure.locked_objects && ["Objects still locked", count(erasure.locked_objects)],
                  ]}
                />
              )}
              <Padded>
                <Outcome erasure={erasure} />
              </Padded>
            </Panel>
            {!isWorking(erasure) && Boolean(erasure.remaining_total) && <Remaining erasure={erasure} />}
          </>
        )}
      </Loaded>
    </>
  );
}
