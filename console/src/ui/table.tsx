import type { ComponentChildren } from "preact";

export interface Column<Row> {
  heading: ComponentChildren;
  cell: (row: Row, position: number) => ComponentChildren;
  kind?: "number" | "tight" | "actions";
}

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly (Column<Row> | false | null | undefined)[];
  /** Rows that hold buttons or fields need one, so that their state stays with them. */
  rowKey?: (row: Row) => string | number;
}

export function Table<Row>({ label, rows, columns, rowKey }: TableProps<Row>) {
  const shown = columns.filter((column) => !!column);
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label={label}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map(({ heading, kind }, at) => (
              <th key={at} scope="col" class={kind}>
                {kind === "actions" ? <span class="unseen">{heading}</span> : heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr key={rowKey?.(row) ?? position}>
              {shown.map(({ heading, cell, kind }, at) => (
                <td key={at} class={kind} data-heading={typeof heading === "string" ? heading : undefined}>
                  {cell(row, position)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
