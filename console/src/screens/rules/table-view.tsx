import { asText, isObject } from "../../api/json";
import { Facts, Padded, Panel } from "../../ui/layout";
import { cellText } from "./cell-text";
import type { DecisionTable } from "./content";
import { Expression } from "./expression";
import { TableGrid } from "./table-grid";
import { HIT_POLICIES } from "./wording";

function defaultInWords(given: DecisionTable["default"]): string {
  if (given === undefined) return "The result is unknown";
  const cells = isObject(given) ? Object.values(given) : [given].flat();
  return cells.map((cell) => cellText(cell, "output")).join(", ") || "An empty list";
}

export const TableView = ({ name, table }: { name: string; table: DecisionTable }) => (
  <Panel title={`Table ${name}`} about={HIT_POLICIES[table.hit ?? "unique"]}>
    <Padded>
      <TableGrid name={name} table={table} />
      <Facts
        pairs={[
          ...table.inputs.map(
            (input) => [input.name, <Expression key={input.name} source={input.value} as="value" />] as const,
          ),
          ...[...table.inputs, ...table.outputs].map(
            (column) =>
              typeof column !== "string" &&
              column.values !== undefined &&
              ([`Values of ${column.name}`, [column.values].flat().map(asText).join(", ")] as const),
          ),
          table.each && [`For each ${table.each.name} of`, <code key="each">{table.each.value}</code>],
          table.aggregate && ["Of the results, takes the", table.aggregate],
          table.lenient && ["A missing value", "Fails a test"],
          ["If no row matches", defaultInWords(table.default)],
        ]}
      />
    </Padded>
  </Panel>
);
