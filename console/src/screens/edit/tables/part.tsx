import { useState } from "preact/hooks";
import { setQuery, useQuery } from "../../../address";
import { Button } from "../../../ui/button";
import { Segments } from "../../../ui/fields";
import { Padded, Panel } from "../../../ui/layout";
import { Empty } from "../../../ui/states";
import { useTranslation } from "../../rules/conditions";
import type { DecisionTable } from "../../rules/content";
import { OwnProblems, RemoveAt, sameOptions } from "../bound-fields";
import { type Scope, within } from "../builder/offers";
import { Rename } from "../rename";
import { useEditor } from "../state/editor";
import { Columns, Matching } from "./columns";
import { NewTable } from "./new-table";
import { Rows } from "./rows";

export const tableQuery = (path: string) => {
  const table = /^logic\.tables\.([^.[]+)/.exec(path)?.[1];
  return table ? { table } : {};
};

const show = (table: string) => setQuery({ table }, { replace: true });

function TableForm({ name, table }: { name: string; table: DecisionTable }) {
  const outer: Scope = { ...useEditor().vocabulary, lines: [] };
  const each = table.each?.value;
  const lines = useTranslation(typeof each === "string" ? each : "").translation?.value;
  const scope = table.each && lines?.kind === "named" ? within(outer, lines, table.each.name) : outer;
  const path = ["logic", "tables", name];
  return (
    <>
      <Panel
        title={`Table ${name}`}
        about="Cards and outputs can use its results."
        actions={
          <>
            <Rename kind="table" name={name} onRenamed={show} />
            <RemoveAt path={path} name={`table ${name}`} />
          </>
        }
      >
        <Padded>
          <OwnProblems path={path} />
          <Rows {...{ name, table, scope }} />
          <Matching {...{ name, table, scope }} />
        </Padded>
      </Panel>
      <Panel title="Columns" about="What each column tests, and what it gives.">
        <Padded>
          <Columns {...{ name, table, scope }} />
        </Padded>
      </Panel>
    </>
  );
}

export function TablesPart() {
  const tables = useEditor().content.logic?.tables ?? {};
  const names = Object.keys(tables);
  const wanted = useQuery().table ?? "";
  const name = names.includes(wanted) ? wanted : names[0];
  const table = name && tables[name];
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button onClick={() => setAdding(true)} icon="plus">
      Add table
    </Button>
  );
  return (
    <>
      {table ? (
        <>
          <div class="spread">
            <Segments label="Table shown" options={sameOptions(names)} value={name} onChange={show} />
            {add}
          </div>
          <TableForm key={name} name={name} table={table} />
        </>
      ) : (
        <Panel>
          <Empty title="No decision tables" action={add}>
            A table gives a result for each combination of tests, as an approval matrix does. You can paste
            one from a spreadsheet.
          </Empty>
        </Panel>
      )}
      {isAdding && <NewTable onClose={() => setAdding(false)} onAdded={show} />}
    </>
  );
}
