import { api } from "../../api/client";
import { plural } from "../../ui/format";
import { Facts, Padded, Panel } from "../../ui/layout";
import { Paged, usePage } from "../../ui/paging";
import { Table } from "../../ui/table";
import { Cell } from "./verdict-view";

/** All that a subject was decided from. A single decision has no key. */
export function SubjectRows({ runId, subjectKey }: { runId: string; subjectKey?: string | null }) {
  const page = usePage(
    async ({ offset, limit }, signal) => {
      const asked = { run_id: runId, subject_key: subjectKey, offset, limit };
      const { rows, next: _, ...rest } = await api.get("/v1/runs/{run_id}/rows", asked, { signal });
      return { items: rows, ...rest };
    },
    [runId, subjectKey],
    { size: 100, prefix: "rows" },
  );
  const { total = 0, input = {}, personal = [] } = page.data ?? {};
  const values = Object.entries(input);
  return (
    <Panel
      title={page.data && !total ? "Input" : "Rows"}
      about={total > 0 && plural(total, "row")}
      class="source-rows"
    >
      {values.length > 0 && (
        <Padded>
          <Facts
            pairs={values.map(([name, value]) => [
              name,
              <Cell key={name} of={value} erased={personal.includes(name)} />,
            ])}
          />
        </Padded>
      )}
      <Paged
        of={page}
        empty={values.length === 0 && <p class="padded muted">The run was given no values.</p>}
      >
        {(rows, { columns }) => (
          <Table
            label="Rows of the subject"
            rows={rows}
            columns={[
              { heading: rows[0]?.row ? "Row" : "Entry", cell: ({ row, position }) => row ?? position + 1 },
              ...columns.map((name) => ({
                heading: name,
                cell: ({ cells }: (typeof rows)[number]) => (
                  <Cell of={cells[name]} erased={personal.includes(name)} />
                ),
              })),
            ]}
          />
        )}
      </Paged>
    </Panel>
  );
}
