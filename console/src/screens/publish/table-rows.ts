// Which rows of a decision table differ, so that one new row does not show all later ones as changed.

import type { Json } from "../../api/json";
import { cellText } from "../rules/cell-text";
import { fingerprint } from "./spelling";

interface Row {
  number: number;
  cells: Json[];
}

const numbered = (rows: Json[][]): Row[] => rows.map((cells, at) => ({ number: at + 1, cells }));

/** The rows that have the same key on both sides, and what is left of each side. */
function paired(before: Row[], after: Row[], key: (row: Row) => string) {
  const waiting = new Map<string, Row[]>();
  for (const row of before.toReversed()) {
    const same = waiting.get(key(row));
    if (same) same.push(row);
    else waiting.set(key(row), [row]);
  }
  const pairs: [Row, Row][] = [];
  const added = after.filter((row) => {
    const old = waiting.get(key(row))?.pop();
    if (old) pairs.push([old, row]);
    return !old;
  });
  const taken = new Set(pairs.map(([old]) => old));
  return { pairs, added, removed: before.filter((row) => !taken.has(row)) };
}

/** A sentence for each row that differs. `columns` names the cells, of which the first `tests` are tests. */
export function rowChanges(before: Json[][], after: Json[][], columns: string[], tests: number): string[] {
  const cell = (value: Json | undefined, at: number) => cellText(value, at < tests ? "input" : "output");
  const written = (cells: Json[]) => cells.map(cell).join(" | ");
  const edit = (old: Json[], cells: Json[]) =>
    old.length === cells.length
      ? cells
          .flatMap((value, at) => (fingerprint(old[at]) === fingerprint(value) ? [] : at))
          .map((at) => `${columns[at]} goes from ${cell(old[at], at)} to ${cell(cells[at], at)}`)
          .join("; ")
      : `${written(old)} becomes ${written(cells)}`;

  const same = paired(numbered(before), numbered(after), (row) => fingerprint(row.cells));
  const byTests = paired(same.removed, same.added, (row) => fingerprint(row.cells.slice(0, tests)));
  const byPlace = paired(byTests.removed, byTests.added, (row) => `${row.number}`);
  const edited = [...byTests.pairs, ...byPlace.pairs].sort(([, a], [, b]) => a.number - b.number);
  const order = [...same.pairs, ...edited]
    .sort(([, a], [, b]) => a.number - b.number)
    .map(([old]) => old.number);
  return [
    ...edited.map(([old, row]) => `Row ${row.number}: ${edit(old.cells, row.cells)}`),
    ...byPlace.added.map((row) => `Row ${row.number} is new: ${written(row.cells)}`),
    ...byPlace.removed.map((row) => `The former row ${row.number} is gone: ${written(row.cells)}`),
    ...(order.some((number, at) => number < (order[at - 1] ?? 0)) ? ["The rows are in another order."] : []),
  ];
}
