import { path } from "../../address";
import { api } from "../../api/client";
import { may } from "../../api/session";
import { Button } from "../../ui/button";
import { count, Moment } from "../../ui/format";
import { Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import type { Kind } from "./kinds";
import { loadReads, Readers, readsOf } from "./readers";
import { openUpload } from "./upload";

export function DatasetList({ kind }: { kind: Kind }) {
  const page = usePage(async ({ cursor, limit }, signal) => {
    const [listed, reads] = await Promise.all([
      api.get(kind.route, { cursor, limit }, { signal }),
      loadReads(signal),
    ]);
    return { ...byCursor(listed), reads };
  });
  const upload = may("operate") && (
    <Button kind="primary" icon="upload" onClick={() => openUpload(kind)}>
      New {kind.noun}
    </Button>
  );
  return (
    <Panel title={kind.title} about={kind.about} actions={upload}>
      <Paged
        of={page}
        empty={
          <Empty title={`No ${kind.noun}s yet`}>
            {may("operate") ? "Upload a CSV or Excel file to make one." : "A Senior Member can upload one."}
          </Empty>
        }
      >
        {(datasets, { reads }) => (
          <Table
            label={kind.title}
            rows={datasets}
            columns={[
              {
                heading: "Name",
                cell: ({ id, name }) => <a href={path`#/data/${kind.tab}/${id}`}>{name}</a>,
              },
              { heading: "Version", cell: (each) => each.version, kind: "number" },
              { heading: "Rows", cell: (each) => count(each.row_count), kind: "number" },
              { heading: "Updated", cell: (each) => <Moment at={each.updated_at} />, kind: "tight" },
              { heading: "Read by", cell: (each) => <Readers reads={readsOf(reads, kind.kind, each)} /> },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
