import { path, useQuery } from "../../address";
import { api } from "../../api/client";
import { Badge } from "../../ui/badges";
import { Moment } from "../../ui/format";
import { PageHead, Panel } from "../../ui/layout";
import { byCursor, Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";

function Found({ q }: { q: string }) {
  const page = usePage(
    async ({ cursor, limit }, signal) => {
      const [found, { apps }] = await Promise.all([
        api.get("/v1/subjects", { q, cursor, limit }, { signal }),
        api.get("/v1/apps", {}, { signal }),
      ]);
      return { ...byCursor(found), names: new Map(apps.map((app) => [app.id, app.display_name])) };
    },
    [q],
  );
  const none = (
    <Empty title="No subject has that key">
      Type the whole key, such as the invoice number. Capitals do not matter. Only live runs count: to find a
      subject of a dry run, open that run.
    </Empty>
  );
  return (
    <Paged of={page} empty={none}>
      {(subjects, { names }) => (
        <Table
          label="Subjects"
          rows={subjects}
          columns={[
            {
              heading: "Subject",
              cell: ({ app_id, subject_key: key }) => <a href={path`#/subjects/${app_id}/${key}`}>{key}</a>,
            },
            { heading: "App", cell: ({ app_id }) => names.get(app_id) ?? "A deleted app" },
            {
              heading: "Outcome",
              cell: ({ outcome, review_id }) =>
                review_id ? <Badge state="open" label="In review" /> : <Badge state={outcome} />,
            },
            { heading: "Decision", cell: ({ decision }) => decision },
            { heading: "Acts", cell: ({ acted }) => acted?.join(", ") || "None" },
            { heading: "Since", cell: ({ updated_at }) => <Moment at={updated_at} />, kind: "tight" },
          ]}
        />
      )}
    </Paged>
  );
}

export function SearchPage() {
  const q = useQuery().q?.trim();
  return (
    <>
      <PageHead title="Search" about={q && `Subjects called “${q}”, in all apps`} />
      <Panel>
        {q ? (
          <Found q={q} />
        ) : (
          <Empty title="Find a subject">Type its key, such as an invoice number, into the search box.</Empty>
        )}
      </Panel>
    </>
  );
}
