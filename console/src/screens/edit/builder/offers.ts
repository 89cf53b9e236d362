// What the builder offers for a value, and what it knows of the one that was chosen.

import type { Condition, Named, Value } from "../../rules/conditions";
import type { FieldType } from "../../rules/content";
import { NUMBER_ADVICE } from "../bound-fields";
import { plainWords, unused } from "../names";
import type { Column, Lookup, Term, Vocabulary } from "./vocabulary";

/** `lines` are the names that stand for one line of a list, the innermost first. */
export interface Scope extends Vocabulary {
  lines: { variable: string; columns: Column[] }[];
}

export interface Offer {
  id: string;
  group: string;
  label: string;
  value: Value;
}

/** `lines` is a list to go through, and `collection` is what stands after "is one of". */
export type Purpose = "value" | "lines" | "collection";

export const named = (name: string, path: Named["path"] = []): Named => ({ kind: "named", name, path });

export const UNCHOSEN = named("");

export const blankCondition = (): Condition => ({
  kind: "comparison",
  left: UNCHOSEN,
  operator: "==",
  right: blankOf("number"),
});

export function blankOf(type: FieldType | undefined): Value {
  if (type === "boolean") return { kind: "boolean", value: true };
  if (type === "date" || type === "timestamp") return { kind: "date", value: "" };
  return { kind: type === "text" ? "text" : "number", value: "" };
}

function termsOf(scope: Scope): Term[] {
  const ofLines = scope.lines.flatMap(({ variable, columns }, depth) =>
    columns.map((column) => ({
      ...column,
      group: depth ? "An outer line" : "This line",
      name: variable,
      path: [column.name],
    })),
  );
  return [...ofLines, ...scope.terms];
}

export function lookupOf({ name, path }: Named, scope: Scope): Lookup | undefined {
  const lookup = scope.lookups.find((each) => each.name === name);
  const rest = path.slice(lookup?.keys.length);
  const fits = path.length > 0 && path.length >= (lookup?.keys.length ?? 0) && rest.length <= 1;
  return fits && rest.every((step) => typeof step === "string") ? lookup : undefined;
}

export function describe(value: Value, scope: Scope): Pick<Term, "type" | "samples" | "columns"> {
  if (value.kind === "aggregate" && value.of && (value.function === "min" || value.function === "max")) {
    return { type: describe(value.of, within(scope, value.over, value.variable)).type };
  }
  if (value.kind === "aggregate" || value.kind === "calculation") return { type: "number" };
  if (value.kind !== "named") return { type: value.kind === "today" ? "date" : value.kind };
  const lookup = lookupOf(value, scope);
  if (lookup) {
    const field = value.path[lookup.keys.length];
    return field ? (lookup.columns.find(({ name }) => name === field) ?? {}) : { columns: lookup.columns };
  }
  return termsOf(scope).find((term) => idOf(named(term.name, term.path), scope) === idOf(value, scope)) ?? {};
}

export const within = (scope: Scope, over: Named, variable: string | null): Scope => ({
  ...scope,
  lines: [
    { variable: variable ?? freeVariable(scope), columns: describe(over, scope).columns ?? [] },
    ...scope.lines,
  ],
});

export const freeVariable = (scope: Scope): string =>
  unused("r", [...scope.lines.map(({ variable }) => variable), ...scope.terms.map(({ name }) => name)], "");

export function idOf(value: Value, scope: Scope): string {
  if (value.kind === "aggregate") return value.function;
  if (value.kind === "calculation") return value.operator.length > 1 ? value.operator : "calculation";
  if (value.kind === "boolean") return String(value.value);
  if (value.kind !== "named") return value.kind;
  const lookup = lookupOf(value, scope);
  return JSON.stringify([
    value.name,
    ...(lookup ? [null, ...value.path.slice(lookup.keys.length)] : value.path),
  ]);
}

/** A field that is called like a column is most likely what that column is looked up by. */
export function termCalled(label: string, scope: Scope): Named {
  const spelt = (text = "") => plainWords(text).join("");
  const term = termsOf(scope).find((each) =>
    [each.label, each.path.at(-1)].some((name) => name && spelt(name) === spelt(label)),
  );
  return term && spelt(label) ? named(term.name, term.path) : UNCHOSEN;
}

/** The subject's own lines, or the only list that there is. */
export function likeliestLines(scope: Scope): Named | undefined {
  const offered = offersOf(scope, "lines").map(({ value }) => value as Named);
  return offered.find(({ name }) => name === "rows") ?? offered[0];
}

function overTheLines(scope: Scope): [string, Value][] {
  const over = likeliestLines(scope);
  if (!over) return [];
  const of = { kind: "aggregate", over, variable: freeVariable(scope), of: UNCHOSEN, where: null } as const;
  return [
    ["Total of", { ...of, function: "sum" }],
    ["Number of lines", { ...of, function: "count", variable: null, of: null }],
    ["Lowest of", { ...of, function: "min" }],
    ["Highest of", { ...of, function: "max" }],
    ["Average of", { ...of, function: "avg" }],
    ["Number of different", { ...of, function: "count_distinct" }],
  ];
}

const FIXED: [string, Value][] = [
  ["A number", blankOf("number")],
  ["A text", blankOf("text")],
  ["A date", blankOf("date")],
  ["Yes", { kind: "boolean", value: true }],
  ["No", { kind: "boolean", value: false }],
  ["Today", { kind: "today" }],
];

const sides = { kind: "calculation", left: UNCHOSEN, right: UNCHOSEN } as const;
const CALCULATIONS: [string, Value][] = [
  ["A calculation", { ...sides, operator: "*" }],
  ["The difference between", { ...sides, operator: "distance" }],
  ["The days from", { ...sides, operator: "days" }],
];

export function offersOf(scope: Scope, purpose: Purpose): Offer[] {
  const offer = (group: string, label: string, value: Value) => ({
    id: idOf(value, scope),
    group,
    label,
    value,
  });
  const all = (group: string, values: [string, Value][]) =>
    values.map(([label, value]) => offer(group, label, value));
  const terms = (wanted: (term: Term) => unknown) =>
    termsOf(scope).flatMap((term) =>
      wanted(term) ? [offer(term.group, term.label, named(term.name, term.path))] : [],
    );
  const keys = (lookup: Lookup) => lookup.keys.map((key) => termCalled(key, scope));
  if (purpose === "lines") {
    const indexed = scope.lookups.filter(({ isList }) => isList);
    return [
      ...terms((term) => term.columns),
      ...indexed.map((each) => offer("Look up", each.name, named(each.name, keys(each)))),
    ];
  }
  if (purpose === "collection") {
    return [
      offer("A fixed value", "These values", { kind: "list", items: [] }),
      ...terms((term) => !term.columns && (term.type ?? "list") === "list"),
      ...scope.lookups.map(({ name, keys }) => offer("Look up", `${keys[0]} in ${name}`, named(name))),
    ];
  }
  const lookups = scope.lookups.flatMap((lookup) => {
    const [wanted, found] = [
      lookup.columns.filter(({ name }) => !lookup.isList && !lookup.keys.includes(name)),
      keys(lookup),
    ];
    return wanted.map(({ name, label }) =>
      offer("Look up", `${label} in ${lookup.name}`, named(lookup.name, [...found, name])),
    );
  });
  return [
    ...terms((term) => !term.columns),
    ...all("Over the lines", overTheLines(scope)),
    ...lookups,
    ...all("A fixed value", FIXED),
    ...all("Calculate", CALCULATIONS),
  ];
}

/** Why one part, leaving aside the parts inside it, cannot be written as an expression yet. */
export function flawOf(part: Value | Condition): string | undefined {
  if (part.kind === "named" && !part.name) return "Choose a value.";
  if (part.kind === "list" && !part.items.length) return "Type the values, one on each line.";
  if (part.kind === "text" && !part.value) return "Type the text.";
  if (part.kind === "date" && !/^(?!0000)\d{4}-\d\d-\d\d$/.test(part.value)) return "Choose the date.";
  if (part.kind === "number" && part.value.endsWith("%"))
    return "Write a percentage as a fraction: 2% is 0.02.";
  if (part.kind === "number" && !/^-?(0|[1-9]\d*)(\.\d+)?$/.test(part.value)) return NUMBER_ADVICE;
}

export function firstFlaw(part: unknown): string | undefined {
  if (typeof part !== "object" || part === null) return undefined;
  return flawOf(part as Value) ?? Object.values(part).map(firstFlaw).find(Boolean);
}
