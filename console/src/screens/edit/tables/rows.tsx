import { useMemo } from "preact/hooks";
import type { Schema } from "../../../api/client";
import { asText, type Json } from "../../../api/json";
import { Badge } from "../../../ui/badges";
import { Button } from "../../../ui/button";
import { count, plural } from "../../../ui/format";
import { Notice } from "../../../ui/states";
import { messageOf, toast } from "../../../ui/toast";
import type { DecisionTable } from "../../rules/content";
import { type GridEditing, TableGrid } from "../../rules/table-grid";
import type { Scope } from "../builder/offers";
import { moved, withValue } from "../state/draft";
import { useEditor } from "../state/editor";
import { unsettled, withOutcomes } from "../state/unsettled";
import { blankRow, cellMaker, written } from "./cells";
import { Misfit } from "./misfit";

type Finding = Schema<"TableFinding">;

const MOST_GAPS = 5;

const exampleInWords = ({ example }: Finding) =>
  Object.entries(example)
    .map(([name, value]) => `${name} is ${asText(value)}`)
    .join(" and ");

function typedIn(cell: Json | undefined): string | undefined {
  const open = unsettled(cell);
  return open?.$unsettled === "cell" ? open.text : undefined;
}

export function Rows({ name, table, scope }: { name: string; table: DecisionTable; scope: Scope }) {
  const { change, set, checks, wanted, reveal } = useEditor();
  const path = ["logic", "tables", name, "rows"];
  const place = `logic.tables.${name}.rows`;
  const problems = useMemo(
    () => new Map(checks.problems.map((each) => [each.path, each.message])),
    [checks.problems],
  );
  const findings = checks.findings.filter((finding) => finding.table === name);
  const hits = checks.isCounted
    ? checks.preview.data?.summary?.tables?.find((each) => each.table === name)
    : undefined;
  const goTo = (row: number) => reveal({ path: `${place}[${row}][0]` });

  const spot = useMemo(() => {
    const [, row, column = 0] =
      (!wanted?.isReached &&
        wanted?.path.startsWith(place) &&
        /\[(\d+)\](?:\[(\d+)\])?$/.exec(wanted.path)) ||
      [];
    if (!wanted || !row) return undefined;
    wanted.isReached = true;
    return { row: Number(row), column: Number(column) };
  }, [wanted]);

  function insert(at: number, texts: string[] = []) {
    const cell = cellMaker(name, table, scope);
    set(
      path,
      table.rows.toSpliced(
        at,
        0,
        blankRow(table, cell).toSpliced(0, texts.length, ...texts.map((text, column) => cell(column, text))),
      ),
    );
    goTo(at);
  }

  function move(from: number, to: number) {
    set(path, moved(table.rows, from, to));
    goTo(to);
  }

  const editing: GridEditing = {
    write(rows, column, texts, pasted) {
      try {
        const changed = written(table, rows, column, texts, cellMaker(name, table, scope, rows, pasted));
        change(
          (draft) => withValue(draft, path, changed),
          pasted ? undefined : `${place}[${rows}][${column}]`,
        );
      } catch (error) {
        toast(messageOf(error), "bad");
      }
    },
    restore: (row, column, cell) => set([...path, row, column], cell),
    typed: typedIn,
    problem: (row, column) => problems.get(`${place}[${row}][${column}]`) ?? problems.get(`${place}[${row}]`),
    note(row) {
      const own = findings.filter(({ rows }) => rows.includes(row + 1));
      const others = own.flatMap(({ kind, rows }) =>
        kind === "overlap" ? rows.filter((each) => each !== row + 1) : [],
      );
      if (others.length) return <Badge state="failed" label={`Overlaps row ${others.join(", ")}`} />;
      if (own.length) return <Badge state="indeterminate" label="Is never reached" />;
      return hits && `${count(hits.hits[row + 1] ?? 0)} in the sample`;
    },
    tools(selected) {
      const [first = table.rows.length - 1] = selected;
      const gone = new Set(selected);
      return (
        <>
          <Button icon="plus" onClick={() => insert((selected.at(-1) ?? first) + 1)}>
            Add row
          </Button>
          <Button
            icon="up"
            bare
            disabled={gone.size !== 1 || first === 0}
            onClick={() => move(first, first - 1)}
          >
            Move row up
          </Button>
          <Button
            icon="down"
            bare
            disabled={gone.size !== 1 || first === table.rows.length - 1}
            onClick={() => move(first, first + 1)}
          >
            Move row down
          </Button>
          <Button
            icon="trash"
            bare
            disabled={!gone.size}
            onClick={() => {
              const left = table.rows.filter((_, row) => !gone.has(row));
              set(path, left.length ? left : [blankRow(table, cellMaker(name, table, scope, selected))]);
            }}
          >
            {gone.size > 1 ? `Remove ${plural(gone.size, "row")}` : "Remove row"}
          </Button>
        </>
      );
    },
  };

  const fillGap = ({ example }: Finding) =>
    insert(
      table.rows.length,
      table.inputs.map((input) =>
        example[input.name] === undefined ? "" : JSON.stringify(example[input.name]),
      ),
    );

  return (
    <>
      <DecimalQuestion name={name} />
      {table.inputs.map((_, column) => (
        <Misfit key={column} {...{ name, table, column, scope }} />
      ))}
      <TableGrid {...{ name, table, editing }} wanted={spot} />
      <p class="hint">
        Type or paste from a spreadsheet. A test can be <code>up to 1000</code>, <code>1000 to 5000</code>,{" "}
        <code>IT, Sales</code>, <code>not(IT)</code> or <code>any</code>. Put an expression in {"{braces}"}.
      </p>
      <Findings {...{ findings, fillGap, goTo }} />
      {hits && hits.unmatched + hits.undecided > 0 && (
        <Notice tone="unsure">
          In the sample, no row matches {count(hits.unmatched)} and {count(hits.undecided)} cannot be decided.
        </Notice>
      )}
    </>
  );
}

interface FindingsProps {
  findings: Finding[];
  fillGap: (gap: Finding) => void;
  goTo: (row: number) => void;
}

function Findings({ findings, fillGap, goTo }: FindingsProps) {
  if (!findings.length) return null;
  const kinds = [...Map.groupBy(findings, ({ kind }) => kind).values()];
  const more = kinds.reduce((sum, own) => sum + Math.max(own.length - MOST_GAPS, 0), 0);
  return (
    <Notice tone="unsure">
      <ul aria-label="Gaps and overlaps">
        {kinds
          .flatMap((own) => own.slice(0, MOST_GAPS))
          .map((finding) => {
            const { kind, rows, message } = finding;
            return (
              <li key={message}>
                {kind === "gap" && `A gap: no row matches where ${exampleInWords(finding)}. `}
                {kind === "overlap" &&
                  `An overlap: rows ${rows.join(" and ")} both match where ${exampleInWords(finding)}. `}
                {kind === "unreachable" && `Row ${rows[0]} is never reached. `}
                <button
                  type="button"
                  class="link"
                  onClick={() => (rows[0] ? goTo(rows[0] - 1) : fillGap(finding))}
                >
                  {rows[0] ? `Go to row ${rows[0]}` : "Add a row for it"}
                </button>
              </li>
            );
          })}
        {more > 0 && <li>And at least {count(more)} more.</li>}
      </ul>
    </Notice>
  );
}

/** `1.250` from a spreadsheet is never guessed. */
function DecimalQuestion({ name }: { name: string }) {
  const { open, change } = useEditor();
  const cells = open.flatMap(({ item }) =>
    item.$unsettled === "cell" && item.table === name && item.needsDecimal ? [item] : [],
  );
  const answer = (decimal: "." | ",") =>
    change((draft) =>
      withOutcomes(
        draft,
        new Map(cells.map((cell) => [cell, { ...cell, decimal, problem: undefined, needsDecimal: false }])),
      ),
    );
  return cells[0] ? (
    <Notice tone="unsure">
      <p>How are the pasted numbers written? “{cells[0].text}” can be read in two ways.</p>
      <div class="row">
        <Button onClick={() => answer(".")}>Like 1,200.50</Button>
        <Button onClick={() => answer(",")}>Like 1.200,50</Button>
      </div>
    </Notice>
  ) : null;
}
