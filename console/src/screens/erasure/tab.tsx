import { path } from "../../address";
import { api } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { count, Moment } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { usePoll } from "../../ui/load";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import { isWorking } from "./erasure";
import { ErasureReport } from "./report";
import { askForErasure } from "./request";

function Erasures() {
  const page = usePage(({ cursor, limit }, signal) =>
    api.get("/v1/erasures", { cursor, limit }, { signal }).then(byCursor),
  );
  usePoll(page.reload, page.data?.items.some(isWorking) ?? false, 2000);
  return (
    <Panel
      title="Erasure"
      about="Removes one person from the columns that were marked as personal, in all runs and tables."
      actions={
        <Button kind="primary" onClick={() => askForErasure({ whole_runs: false })}>
          Erase a person
        </Button>
      }
    >
      <Paged
        of={page}
        empty={<Empty title="No erasures">Each one is listed here, without the value that it erased.</Empty>}
      >
        {(erasures) => (
          <Table
            label="Erasures"
            rows={erasures}
            columns={[
              {
                heading: "Asked for",
                kind: "tight",
                cell: (each) => (
                  <a href={path`#/settings/erasure/${each.id}`}>
                    <Moment at={each.created_at} />
                  </a>
                ),
              },
              { heading: "By", cell: (each) => each.asked_by },
              { heading: "Status", cell: (each) => <Badge state={each.status} /> },
              { heading: "Cells erased", cell: (each) => count(each.cells ?? 0), kind: "number" },
              {
                heading: "Places that remain",
                cell: (each) => count(each.remaining_total ?? 0),
                kind: "number",
              },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}

export const ErasureTab = ({ id }: { id?: string }) =>
  id ? <ErasureReport key={id} id={id} /> : <Erasures />;
