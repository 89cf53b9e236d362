// What was typed or chosen but is no content yet stands in the draft, in the place of its value. So it is kept,
// moved and undone with the rest, and a draft that holds any cannot be saved.

import { api, type Schema } from "../../../api/client";
import { isObject, type Json } from "../../../api/json";
import { type Condition, translate, type Value } from "../../rules/conditions";
import { pathText } from "./draft";

export type CellType = Schema<"TypedColumn">["type"];

export type TypedCell = {
  $unsettled: "cell";
  text: string;
  table: string;
  column: number;
  role: "input" | "output";
  type: CellType;
  decimal: "." | "," | null;
  needsDecimal?: boolean;
};

/** Without a `problem`, it waits for the server. */
export type Unsettled = { problem?: string } & (
  | { $unsettled: "text"; text: string; as?: string }
  | { $unsettled: "condition"; condition: Condition }
  | { $unsettled: "value"; value: Value }
  | TypedCell
);

type Outcomes = Map<Unsettled, unknown>;

export const unsettled = (value: unknown): Unsettled | undefined =>
  isObject(value) && "$unsettled" in value ? (value as unknown as Unsettled) : undefined;

export const unreadable = (text: string, problem: string, as?: string): Unsettled => ({
  $unsettled: "text",
  text,
  problem,
  as,
});

export function allUnsettled(draft: Json): { path: string; item: Unsettled }[] {
  const found: { path: string; item: Unsettled }[] = [];
  const path: (string | number)[] = [];
  function visit(value: Json, step?: string | number) {
    if (typeof value !== "object") return;
    if (step !== undefined) path.push(step);
    const item = unsettled(value);
    if (item) found.push({ path: pathText(path), item });
    else if (Array.isArray(value)) value.forEach(visit);
    else if (isObject(value)) for (const [key, each] of Object.entries(value)) visit(each, key);
    path.pop();
  }
  visit(draft);
  return found;
}

/** What is not among the outcomes stays the very same object. */
export function withOutcomes(value: Json, outcomes: Outcomes): Json {
  const item = unsettled(value);
  if (item) return outcomes.has(item) ? (outcomes.get(item) as Json) : value;
  if (!Array.isArray(value) && !isObject(value)) return value;
  const before = Object.values(value);
  const after = before.map((each) => withOutcomes(each, outcomes));
  if (after.every((each, at) => each === before[at])) return value;
  return Array.isArray(value)
    ? after
    : Object.fromEntries(Object.keys(value).map((key, at) => [key, after[at] ?? null]));
}

/** For each item that waits, its content or else itself with a problem. */
export async function settle(draft: Json): Promise<Outcomes> {
  const waiting = allUnsettled(draft).flatMap(({ item }) => (item.problem ? [] : [item]));
  const cells = waiting.filter((item) => item.$unsettled === "cell");
  const batches = Map.groupBy(cells, (cell) => `${cell.table} ${cell.decimal}`).values();
  const outcomes = await Promise.all([settleFormulas(waiting), ...[...batches].map(settleCells)]);
  return new Map(outcomes.flat());
}

async function settleFormulas(waiting: Unsettled[]): Promise<[Unsettled, unknown][]> {
  const formulas = waiting.filter((item) => item.$unsettled === "condition" || item.$unsettled === "value");
  if (!formulas.length) return [];
  const written = await translate(
    formulas.map((item) =>
      item.$unsettled === "value" ? { value: item.value } : { condition: item.condition },
    ),
  );
  return formulas.map((item, at) => {
    const { error, expression } = written[at] ?? {};
    return [item, error ? { ...item, problem: error } : expression];
  });
}

async function settleCells(cells: TypedCell[]): Promise<[Unsettled, unknown][]> {
  const columns = [...Map.groupBy(cells, (cell) => `${cell.column} ${cell.type}`).values()];
  const asked = columns.map((own) => ({
    role: own[0]?.role ?? "input",
    type: own[0]?.type,
    cells: own.map(({ text }) => text.slice(0, 4002)),
  }));
  const read = await api.post("/v1/table-cells", {}, { columns: asked, decimal: cells[0]?.decimal });
  return columns.flatMap((own, column) =>
    own.map((item, at): [Unsettled, unknown] => {
      const { cell, problem, needs_decimal } = read.columns[column]?.[at] ?? {};
      return [item, problem ? { ...item, problem, needsDecimal: needs_decimal } : cell];
    }),
  );
}
