import { go, hrefWith, useQuery } from "../../address";
import { api } from "../../api/client";
import { may } from "../../api/session";
import { Tag } from "../../ui/badges";
import { Button } from "../../ui/button";
import { count, Moment } from "../../ui/format";
import { Padded, PageHead, Panel } from "../../ui/layout";
import { Loaded, useLoad } from "../../ui/load";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Removal } from "../../ui/removal";
import { Warnings } from "../../ui/states";
import { Table } from "../../ui/table";
import type { Dataset, Kind } from "./kinds";
import { DeletionEffect, loadReads, Readers, readsOf } from "./readers";
import { Rows } from "./rows";
import { openUpload } from "./upload";

function Versions({ kind, dataset, shown }: { kind: Kind; dataset: Dataset; shown: number }) {
  const page = usePage(
    ({ cursor, limit }, signal) =>
      api
        .get(`${kind.route}/{source_id}/versions`, { source_id: dataset.id, cursor, limit }, { signal })
        .then(byCursor),
    [],
    { size: 10 },
  );
  const link = (version: number) => (
    <a
      href={hrefWith({ version, offset: page.position.offset || null })}
      aria-current={version === shown || undefined}
    >
      Version {version}
    </a>
  );
  return (
    <Panel title="Versions">
      <Paged of={page}>
        {(versions) => (
          <Table
            label="Versions"
            rows={versions}
            columns={[
              { heading: "Version", cell: (each) => link(each.version), kind: "tight" },
              { heading: "Rows", cell: (each) => count(each.row_count), kind: "number" },
              { heading: "Uploaded", cell: (each) => <Moment at={each.published_at} />, kind: "tight" },
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}

export function DatasetPage({ kind, id }: { kind: Kind; id: string }) {
  const asked = Number.parseInt(useQuery().version ?? "", 10);
  const list = `#/data/${kind.tab}`;
  const load = useLoad(async (signal) => {
    const [dataset, reads] = await Promise.all([
      api.get(`${kind.route}/{source_id}`, { source_id: id }, { signal }),
      loadReads(signal),
    ]);
    return { dataset, reads: readsOf(reads, kind.kind, dataset) };
  });
  const remove = () => api.delete(`${kind.route}/{source_id}`, { source_id: id });
  return (
    <Loaded of={load}>
      {({ dataset, reads }) => (
        <>
          <PageHead
            back={{ href: list, label: kind.title }}
            title={dataset.name}
            beside={<Tag>Version {dataset.version}</Tag>}
            actions={
              may("operate") && (
                <>
                  <Removal verb="Delete" name={dataset.name} remove={remove} after={() => go(list)}>
                    <DeletionEffect reads={reads} />
                  </Removal>
                  <Button kind="primary" icon="upload" onClick={() => openUpload(kind, dataset)}>
                    Upload a new version
                  </Button>
                </>
              )
            }
          />
          <Warnings texts={dataset.warnings} />
          <Rows
            key={asked || dataset.version}
            kind={kind}
            dataset={dataset}
            version={asked || dataset.version}
          />
          <div class="columns">
            <Versions kind={kind} dataset={dataset} shown={asked || dataset.version} />
            <Panel title="Read by">
              <Padded>
                <Readers reads={reads} />
              </Padded>
            </Panel>
          </div>
        </>
      )}
    </Loaded>
  );
}
