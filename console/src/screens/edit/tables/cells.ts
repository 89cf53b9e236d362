// Changes to a decision table's rows and columns.

import type { Json } from "../../../api/json";
import { count } from "../../../ui/format";
import { knownTranslation } from "../../rules/conditions";
import { type DecisionTable, outputsOf } from "../../rules/content";
import { describe, type Scope } from "../builder/offers";
import { typeOfCell } from "../builder/vocabulary";
import type { CellType, TypedCell } from "../state/unsettled";

const MOST_ROWS = 10_000;
const LOOKED_AT = 50;

/** The type of what an input column tests, where that is known. */
export function testedType(table: DecisionTable, column: number, scope: Scope): CellType {
  const value = knownTranslation(table.inputs[column]?.value ?? "")?.value;
  const { type } = value ? describe(value, scope) : {};
  return type === "timestamp" ? "date" : type === "list" || type === "object" ? undefined : type;
}

/** An input's own type, or else the one that the rows which stay agree on. */
function typeOfColumn(table: DecisionTable, column: number, replaced: Set<number>, scope: Scope): CellType {
  const type = testedType(table, column, scope);
  if (type) return type;
  const others = table.rows.filter((_, row) => !replaced.has(row)).slice(0, LOOKED_AT);
  const types = new Set(others.flatMap((cells) => typeOfCell(cells[column]) ?? []));
  return types.size === 1 ? [...types][0] : null;
}

export type CellMaker = (column: number, text: string) => Json;

/** A typed number has a decimal point. Pasted numbers must show their mark, or are asked about. */
export function cellMaker(
  name: string,
  table: DecisionTable,
  scope: Scope,
  replaced: number[] = [],
  pasted = false,
): CellMaker {
  const gone = new Set(replaced);
  const types = [...table.inputs, ...table.outputs].map((_, column) =>
    typeOfColumn(table, column, gone, scope),
  );
  return (column, text) => {
    const role = column < table.inputs.length ? "input" : "output";
    if (role === "input" && !text) return "-";
    const cell: TypedCell = {
      $unsettled: "cell",
      text,
      table: name,
      column,
      role,
      type: types[column] ?? null,
      decimal: pasted ? null : ".",
    };
    return cell as Json;
  };
}

export const blankRow = (table: DecisionTable, cell: CellMaker): Json[] =>
  [...table.inputs, ...table.outputs].map((_, column) => cell(column, ""));

/** Throws, and so changes nothing, if the texts do not fit. Headings that were copied along are left out. */
export function written(
  table: DecisionTable,
  rows: number[],
  left: number,
  given: string[][],
  cell: CellMaker,
): Json[][] {
  const headings = [...table.inputs.map(({ name }) => name), ...outputsOf(table)].slice(left);
  const isHeading = (text: string, at: number) => text.trim().toLowerCase() === headings[at]?.toLowerCase();
  const texts = given.length > 1 && given[0]?.every(isHeading) ? given.slice(1) : given;
  const width = texts.reduce((widest, line) => Math.max(widest, line.length), 0);
  if (width > headings.length) {
    throw new Error(
      `Nothing was pasted: you copied ${width} columns, and the table has ${headings.length} from this cell on.`,
    );
  }
  const filled = texts.filter((line, at) => at < rows.length || line.some((text) => text.trim()));
  if (table.rows.length + filled.length - rows.length > MOST_ROWS) {
    throw new Error(`Nothing was pasted: a table holds at most ${count(MOST_ROWS)} rows.`);
  }
  const changed = [...table.rows];
  filled.forEach((line, at) => {
    const row = rows[at] ?? changed.length;
    const cells = line.map((text, column) => cell(left + column, text));
    changed[row] = (changed[row] ?? blankRow(table, cell)).toSpliced(left, cells.length, ...cells);
  });
  return changed;
}

/** Adds a column at `column` if there is an `added` one, and otherwise removes that column. */
export function withColumn(
  table: DecisionTable,
  side: "inputs" | "outputs",
  at: number,
  added?: { heading: unknown; cell: () => Json },
) {
  const spliced = <T>(items: T[], position: number, item: () => unknown) =>
    added ? items.toSpliced(position, 0, item() as T) : items.toSpliced(position, 1);
  const column = side === "inputs" ? at : table.inputs.length + at;
  const cell = () => added?.cell();
  const hasCells = side === "outputs" && Array.isArray(table.default) && table.default.length > 0;
  return {
    ...table,
    [side]: spliced<unknown>(table[side], at, () => added?.heading),
    rows: table.rows.map((cells) => spliced(cells, column, cell)),
    ...(hasCells && { default: spliced(table.default as Json[], at, cell) }),
  };
}
