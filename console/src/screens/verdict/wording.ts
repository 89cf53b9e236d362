// The API's reasons, locators and paths, as an analyst would say them.

import type { Schema } from "../../api/client";
import { words } from "../../ui/format";

export const OUTCOMES = ["passed", "failed", "indeterminate"] as const;

const REASONS: Record<string, string> = {
  missing_field: "A value that it needs is missing.",
  null_value: "A cell that it needs is blank.",
  type_mismatch: "It compares values of different kinds, such as a text with a number.",
  invalid_value: "A cell does not hold what its column should.",
  conflicting_values: "The subject's rows disagree on a value that it needs.",
  no_matching_row: "The table has no row for this subject.",
  conflicting_rows: "Several rows of the table apply, and they disagree.",
  division_by_zero: "It divides by zero.",
  ambiguous_order: "It would sort numbers or dates as if they were text.",
  number_out_of_range: "A number or a date is out of range.",
  fuzzy_below_threshold: "Two texts are alike, but not enough to be sure.",
  cost_exceeded: "It takes too many steps for this subject.",
  erased: "A value that it read has since been erased.",
};

export const reasonInWords = (reason: string): string => REASONS[reason] ?? `${words(reason)}.`;

const BLOCKS: Record<string, string> = {
  auto_execute_above_confidence: "Its values were read with too little confidence.",
  decision: "Its decision could not be worked out.",
  output_contract: "Its results are not of the form that the app allows.",
  decider: "The outside decider asked for a person.",
};

export function blockInWords(block: string): string {
  const [, kind, name] = /^(ceilings|outputs)\.(.*)$/s.exec(block) ?? [];
  if (kind === "ceilings") return `Its result “${name}” is above the ceiling, or is no number.`;
  if (kind === "outputs") return `Its result “${name}” is unknown or unsure.`;
  return BLOCKS[block] ?? `${words(block)}.`;
}

export interface Clause {
  /** An expression, or nothing where the clause does not say what one is. */
  term: string;
  rest: string;
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const CLAUSE = new RegExp(`(?:${QUOTED}|[^;])+`, "g");
const VERB = " (?:is |has (?:a value|no matching|conflicting)|divides by|takes too|would order)";
const QUOTED_OR_VERB = new RegExp(`${QUOTED}|${VERB}`, "g");
const QUOTED_OR_MARK = new RegExp(`${QUOTED}|[()[\\]{},]`, "g");

/** An explanation reads `total is 612.5; params.limit is 500`. */
export const clausesOf = (explanation: string): Clause[] =>
  (explanation.match(CLAUSE) ?? []).map((spaced) => {
    const clause = spaced.trim();
    const end = [...clause.matchAll(QUOTED_OR_VERB)].find(([found]) => found[0] === " ")?.index ?? 0;
    return { term: clause.slice(0, end), rest: clause.slice(end) };
  });

/** The function that a whole term calls, and what it is given. A method's receiver comes first. */
export function callOf(term: string): { name: string; given: string[] } | undefined {
  let [depth, cuts] = [0, [] as number[]];
  for (const { 0: mark, index } of term.matchAll(QUOTED_OR_MARK)) {
    if ("([{".includes(mark) && depth++ === 0) cuts = [index];
    else if (")]}".includes(mark)) depth--;
    else if (mark === "," && depth === 1) cuts.push(index);
  }
  const [, receiver, name] = /^(?:(\w.*)\.)?(\w+)$/s.exec(term.slice(0, cuts[0])) ?? [];
  if (!name || !term.endsWith(")") || (receiver && /\s/.test(outermost(receiver)))) return undefined;
  const given = cuts.map((cut, at) => term.slice(cut + 1, cuts[at + 1] ?? -1).trim());
  return { name, given: [receiver ?? "", ...given].filter(Boolean) };
}

function outermost(term: string): string {
  const flatter = term.replace(new RegExp(`${QUOTED}|\\([^()'"]*\\)|\\[[^[\\]'"]*\\]`, "g"), "");
  return flatter === term ? term : outermost(flatter);
}

/** The server writes a day as its first instant. */
export const withoutMidnight = (text: string): string =>
  text.replace(/"(\d{4}-\d\d-\d\d)T00:00:00Z"|^(\d{4}-\d\d-\d\d)T00:00:00Z$/g, "$1$2");

/** What stands in quotes is the user's own text, and stays as it is. */
export const explanationInWords = (explanation: string): string =>
  withoutMidnight(explanation).replace(
    /("(?:[^"\\]|\\.)*"|'[^']*')|(?<![\w.])(?:row|params|input|[a-z])\.(?=\w)|( is null\b)/g,
    (_, quoted?: string, blank?: string) => quoted ?? (blank ? " is blank" : ""),
  );

/** Rows that came from no spreadsheet are counted from 1, and called entries. */
export function placeInWords({ locator, row, column: heading }: Omit<Schema<"Evidence">, "value">): string {
  const [, kind, source, position, column] = /^(input|ref|dp|db):(.+?):(\d+):(.+)$/s.exec(locator) ?? [];
  if (column && row) return `Row ${row}, ${heading ?? column}`;
  if (column) return `${kind === "input" ? "Entry" : `${source}, entry`} ${Number(position) + 1}, ${column}`;
  const [, subject, field] = /^app:[^:]+:(.+):([^:]+)$/s.exec(locator) ?? [];
  return field ? `Earlier decision on ${subject}, ${field}` : locator.replace(/^input:/, "");
}
