import { path, refresh, setQuery, useQuery, withQuery } from "../../address";
import type { Schema } from "../../api/client";
import { may } from "../../api/session";
import { Badge } from "../../ui/badges";
import { Button } from "../../ui/button";
import { openDialog } from "../../ui/dialogs";
import { Segments, TextField } from "../../ui/fields";
import { Value } from "../../ui/format";
import { Paged, usePage } from "../../ui/paging";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/table";
import { messageOf, toast } from "../../ui/toast";
import { CaseDialog } from "./case-dialog";
import { amend, type Case, Decided, Expected, identityOf, type Mismatch, nameOf } from "./cases";

interface Row {
  case: Case;
  pin: string | null;
  /** Missing while the cases have not been tested. */
  result?: Mismatch | "met" | "untested";
}

const SHOWN = [
  ["", "All"],
  ["broken", "Broken"],
  ["untested", "Not tested"],
] as const;

const rank = ({ result }: Row) => (typeof result === "object" ? 0 : result === "untested" ? 1 : 2);

/** The broken ones first. */
function rowsOf({ cases, pins }: Schema<"SavedSet">, card?: Schema<"Scorecard">): Row[] {
  const broken = new Map(card?.mismatches.map((each) => [identityOf(each), each]));
  const skipped = new Set(card?.skipped_cases);
  const rows = cases.map((each, at): Row => {
    const result = skipped.has(at) ? "untested" : (broken.get(identityOf(each)) ?? "met");
    return { case: each, pin: pins[at] ?? null, result: card && result };
  });
  return rows.sort((a, b) => rank(a) - rank(b));
}

function Result({ result }: Pick<Row, "result">) {
  if (result === undefined) return null;
  if (result === "met") return <Badge state="passed" label="As expected" />;
  if (result === "untested") return <Badge state="indeterminate" label="No run holds it" />;
  return (
    <div class="row">
      <Badge state="failed" label="Broken" /> decided <Decided of={result} />
    </div>
  );
}

function Actions({ appId, of, pin }: { appId: string; of: Case; pin: string | null }) {
  const edit = () =>
    openDialog((close) => (
      <CaseDialog appId={appId} proposed={of} editing runId={pin ?? undefined} onClose={close} />
    ));
  const remove = () =>
    amend(appId, { remove: [of] }).then(refresh, (error) =>
      toast(`The case ${nameOf(of)} was not removed. ${messageOf(error)}`, "bad"),
    );
  return (
    <>
      <Button onClick={edit} icon="edit" bare>
        Change {nameOf(of)}
      </Button>
      <Button onClick={remove} icon="trash" bare>
        Remove {nameOf(of)}
      </Button>
    </>
  );
}

interface CaseListProps {
  appId: string;
  set: Schema<"SavedSet">;
  card?: Schema<"Scorecard">;
  isTested: boolean;
}

export function CaseList({ appId, set, card, isTested }: CaseListProps) {
  const { show = "", q = "" } = useQuery();
  const wanted = (row: Row) =>
    (!card || !show || rank(row) === (show === "broken" ? 0 : 1)) &&
    `${nameOf(row.case)} ${row.case.note ?? ""}`.toLowerCase().includes(q.trim().toLowerCase());
  const page = usePage(
    async ({ offset, limit }) => {
      const rows = rowsOf(set, card).filter(wanted);
      return { items: rows.slice(offset, offset + limit), total: rows.length };
    },
    [set, card, show, q],
  );
  return (
    <>
      <div class="padded filters">
        <TextField
          label="Find a case"
          type="search"
          value={q}
          onInput={(text) => setQuery({ q: text }, { replace: true })}
        />
        {isTested && (
          <Segments
            label="Cases shown"
            options={SHOWN}
            value={show}
            onChange={(value) => setQuery({ show: value })}
          />
        )}
      </div>
      <Paged of={page} empty={<Empty title="No such case" />}>
        {(items) => (
          <Table
            label="Cases"
            rows={items}
            rowKey={(row) => identityOf(row.case)}
            columns={[
              {
                heading: "Case",
                cell: ({ case: each, pin }) =>
                  pin ? (
                    <a href={withQuery(path`#/runs/${pin}/verdicts`, { subject: each.subject_key })}>
                      {nameOf(each)}
                    </a>
                  ) : (
                    nameOf(each)
                  ),
              },
              { heading: "Expected", cell: (row) => <Expected of={row.case} /> },
              isTested && { heading: "Result", cell: (row) => <Result result={row.result} /> },
              { heading: "Note", cell: (row) => <Value of={row.case.note} /> },
              may("operate") && {
                heading: "Actions",
                kind: "actions",
                cell: (row) => <Actions appId={appId} of={row.case} pin={row.pin} />,
              },
            ]}
          />
        )}
      </Paged>
    </>
  );
}
