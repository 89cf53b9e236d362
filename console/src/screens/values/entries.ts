// The entries of a form for a run's input or a review's answer. What was typed stays text until it is sent.

import { asText, isNumber, isObject, type Json, type JsonObject, parse, parseNumber } from "../../api/json";
import { words } from "../../ui/format";

export type Kind = "text" | "number" | "yes_no" | "json";

export interface Entry {
  path: string[];
  label: string;
  /** Without one, it follows from what is typed, and the user may say otherwise. */
  kind?: Kind;
  options?: Json[];
  required?: boolean;
  hint?: string;
}

/** By `idOf` an entry. */
export type Typed = Record<string, { text: string; kind?: Kind } | undefined>;

export const idOf = (entry: Entry): string => JSON.stringify(entry.path);

const KINDS: Record<string, Kind> = {
  string: "text",
  number: "number",
  integer: "number",
  array: "json",
  object: "json",
};

/** One for each property of a JSON Schema, or one for the whole where it names none. */
export function entriesOf(schema: unknown, path: string[] = [], required = true): Entry[] {
  const {
    properties,
    required: needed,
    title,
    description,
    type,
    enum: listed,
  } = isObject(schema) ? schema : {};
  const names = Array.isArray(needed) ? needed.map(String) : [];
  if (isObject(properties) && names.every((name) => Object.hasOwn(properties, name))) {
    return Object.entries(properties)
      .sort(([a], [b]) => Number(names.includes(b)) - Number(names.includes(a)))
      .flatMap(([name, part]) => entriesOf(part, [...path, name], required && names.includes(name)));
  }
  return [
    {
      path,
      label: typeof title === "string" ? title : words(path.join(" ") || "values"),
      kind: path.length ? KINDS[String(type)] : "json",
      options: Array.isArray(listed) ? listed : type === "boolean" ? [true, false] : undefined,
      required,
      hint: typeof description === "string" ? description : undefined,
    },
  ];
}

/** `1,200` is taken for a number, so that it is refused and not compared as a text. `007` is a text. */
function guessed(text: string): Kind {
  if (/^-?(?!0\d)[\d.,][\d., ]*$/.test(text) && /\d/.test(text)) return "number";
  if (/^(yes|no|true|false)$/i.test(text)) return "yes_no";
  return /^[[{]/.test(text) ? "json" : "text";
}

export function kindOf(entry: Entry, typed: Typed): Kind {
  const given = typed[idOf(entry)];
  return entry.kind ?? given?.kind ?? guessed(given?.text.trim() ?? "");
}

export function parseJson(text: string, name: string): Json {
  try {
    return parse(text);
  } catch (error) {
    throw new Error(`${name} is not JSON: ${error instanceof Error ? error.message : error}`);
  }
}

/** Undefined where nothing is given. */
export function entryValue(entry: Entry, typed: Typed): Json | undefined {
  const text = typed[idOf(entry)]?.text.trim();
  if (!text) return undefined;
  const kind = entry.options ? "json" : kindOf(entry, typed);
  if (kind === "number") return parseNumber(text, entry.label);
  if (kind === "json") return parseJson(text, entry.label);
  if (kind === "text") return text;
  if (!/^(yes|no|true|false)$/i.test(text)) throw new Error(`${entry.label}: write yes or no.`);
  return /^[yt]/i.test(text);
}

function withValue(object: Json | undefined, [name, ...rest]: string[], value: Json): Json {
  const known = isObject(object) ? object : {};
  return name === undefined ? value : { ...known, [name]: withValue(known[name], rest, value) };
}

export function valuesOf(entries: Entry[], typed: Typed): JsonObject {
  let values: Json = {};
  for (const entry of entries) {
    const value = entryValue(entry, typed);
    if (value !== undefined) values = withValue(values, entry.path, value);
  }
  if (!isObject(values)) throw new Error('The values should be a JSON object, such as {"amount": 120.50}.');
  return values;
}

export function kindOfValue(value: unknown): Kind {
  if (typeof value === "string") return "text";
  return isNumber(value) ? "number" : typeof value === "boolean" ? "yes_no" : "json";
}

/** What would have to be typed to give these values. */
export function typedFor(entries: Entry[], values: unknown): Typed {
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const value = entry.path.reduce((part, name) => (isObject(part) ? part[name] : undefined), values);
      const text = entry.options || entry.kind === "json" ? JSON.stringify(value) : asText(value);
      return value === undefined ? [] : [[idOf(entry), { text, kind: kindOfValue(value) }]];
    }),
  );
}
