// All that an expression of this content can name, with what is known of its type.

import { asText, isNumber, isObject, type Json, type JsonObject } from "../../../api/json";
import { type Content, type FieldType, fieldsOf, keysOf, outputsOf, type Read } from "../../rules/content";
import { inputEntries } from "../../runs/input";
import { unsettled } from "../state/unsettled";
import type { Profiles } from "../state/use-checks";

export interface Column {
  name: string;
  label: string;
  type?: FieldType;
  samples?: string[];
}

export interface Term extends Omit<Column, "name"> {
  group: string;
  name: string;
  path: string[];
  /** Of each item, if it is a list of rows. */
  columns?: Column[];
}

export interface Lookup {
  name: string;
  keys: string[];
  columns: Column[];
  /** A key finds a list of rows, and not one row. */
  isList: boolean;
}

export interface Vocabulary {
  terms: Term[];
  lookups: Lookup[];
}

const SCHEMA_TYPES: Record<string, FieldType> = {
  number: "number",
  integer: "number",
  string: "text",
  boolean: "boolean",
  array: "list",
};

const OF_APPS: Column[] = [
  { name: "subject_key", label: "subject", type: "text" },
  { name: "outcome", label: "outcome", type: "text", samples: ["passed", "failed", "indeterminate"] },
  { name: "decision", label: "decision", type: "text" },
];

export function columnsOf(read: Read | undefined, profiles: Profiles): Column[] {
  const profiled = profiles[read?.name ?? ""]?.columns ?? [];
  if (read?.kind === "app" && !read.fields) return OF_APPS;
  if (!read?.fields) {
    return profiled.map(({ column, samples }) => ({
      name: column,
      label: column,
      samples: samples.map(asText),
    }));
  }
  return fieldsOf(read).map(([name, { type, column = name }]) => {
    const samples = profiled.find((each) => each.column.toLowerCase() === column.toLowerCase())?.samples;
    return { name, label: column, type, samples: samples?.map(asText) };
  });
}

export function typeOfParameter(value: Json): FieldType | undefined {
  const open = unsettled(value);
  if (open) return open.$unsettled === "text" && open.as === "number" ? "number" : "list";
  if (typeof value === "string") return "text";
  if (typeof value === "boolean") return "boolean";
  return isNumber(value) ? "number" : Array.isArray(value) ? "list" : undefined;
}

/** What a cell of a decision table holds or tests for, as far as its first value shows. */
export function typeOfCell(cell: Json | undefined): "number" | "text" | "date" | "boolean" | undefined {
  if (cell === undefined || isObject(cell)) return undefined;
  const value = asText(cell).replace(/^(not)?[\s[\](<>=!]*/, "");
  if (/^(date|timestamp)\(/.test(value)) return "date";
  if (/^(true|false)$/.test(value)) return "boolean";
  return /^['"]/.test(value) ? "text" : /^-?\d/.test(value) ? "number" : undefined;
}

const propertiesOf = (schema: Json | undefined): [string, JsonObject][] =>
  Object.entries(isObject(schema) && isObject(schema.properties) ? schema.properties : {}).map(
    ([name, each]) => [name, isObject(each) ? each : {}],
  );

const columnOf = ([name, schema]: [string, JsonObject]): Column => ({
  name,
  label: name,
  type: SCHEMA_TYPES[asText(schema.type)],
  samples: Array.isArray(schema.enum) ? schema.enum.map(asText) : undefined,
});

function contractTerms(schema: Json | undefined, above: string[] = []): Term[] {
  return propertiesOf(schema).flatMap(([name, property]) => {
    const path = [...above, name];
    if (property.properties) return contractTerms(property, path);
    const columns = property.type === "array" ? propertiesOf(property.items).map(columnOf) : undefined;
    return {
      ...columnOf([name, property]),
      group: "Input",
      label: path.join(" › "),
      name: "input",
      path,
      columns,
    };
  });
}

/** Those that the contract declares, that the sample has, or that the `saved` rules name. */
function inputTerms(content: Content, profiles: Profiles, saved: Content): Term[] {
  const declared = contractTerms(content.input_contract);
  const taken = [
    ...declared.map(({ path }) => path[0]),
    ...(content.contract?.reads?.map(({ name }) => name) ?? []),
  ];
  const seen = profiles.input?.columns.filter(({ column }) => !taken.includes(column)) ?? [];
  const known = [...taken, ...seen.map(({ column }) => column)];
  const named = inputEntries({ logic: saved.logic }).filter(({ path }) =>
    path.length > 1 ? !taken.includes(path[0]) : !known.includes(path[0]),
  );
  return [
    ...declared,
    ...named.map(({ path }) => ({ group: "Input", label: path.join(" › "), name: "input", path })),
    ...seen.map(({ column, samples }): Term => {
      const type = samples.length ? typeOfParameter(samples[0] as Json) : undefined;
      return {
        group: "Input",
        label: column,
        name: "input",
        path: [column],
        type,
        samples: samples.map(asText),
      };
    }),
  ];
}

function tableTerms(content: Content): Term[] {
  return Object.entries(content.logic?.tables ?? {}).flatMap(([name, table]): Term[] => {
    const group = "Results of tables";
    const outputs = outputsOf(table).map((output, at): Column => {
      return { name: output, label: output, type: typeOfCell(table.rows[0]?.[table.inputs.length + at]) };
    });
    if (table.each || ((table.hit === "collect" || table.hit === "output_order") && !table.aggregate)) {
      return [{ group, label: name, name, path: [], type: "list", columns: outputs }];
    }
    return outputs.map(({ label, type }) => ({
      group,
      label: `${label} from ${name}`,
      name,
      path: outputs.length > 1 ? [label] : [],
      type: table.aggregate === "count" ? "number" : type,
    }));
  });
}

export function vocabularyOf(content: Content, profiles: Profiles, saved: Content): Vocabulary {
  const { subjects, params = {}, let: lets = {} } = content.logic ?? {};
  const reads = content.contract?.reads ?? [];
  const own = columnsOf(
    reads.find(({ name }) => name === subjects?.from),
    profiles,
  );
  const list = (name: string, label: string, columns: Column[]): Term => ({
    group: "Lines",
    label,
    name,
    path: [],
    type: "list",
    columns,
  });
  const terms: Term[] = [
    ...own.map((column) => ({
      ...column,
      group: "Fields that are the same on all its lines",
      name: "row",
      path: [column.name],
    })),
    ...inputTerms(content, profiles, saved),
    ...Object.keys(lets).map((name) => ({ group: "Named values", label: name, name, path: [] })),
    ...Object.entries(params).map(([name, value]) => ({
      group: "Parameters",
      label: name,
      name: "params",
      path: [name],
      type: typeOfParameter(value),
    })),
    ...tableTerms(content),
    ...(subjects ? [list("rows", "the subject", own)] : []),
    ...reads.flatMap((read) =>
      keysOf(read).length || read.name === "rows"
        ? []
        : [list(read.name, `all of ${read.name}`, columnsOf(read, profiles))],
    ),
  ];
  const lookups = reads.flatMap((read) =>
    keysOf(read).length
      ? [{ name: read.name, keys: keysOf(read), columns: columnsOf(read, profiles), isList: !read.key }]
      : [],
  );
  return { terms, lookups };
}
