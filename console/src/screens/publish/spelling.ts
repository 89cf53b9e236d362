// A value of content as text: once to be compared, and once to be read.

import { decimal, grouped } from "../../api/decimal";
import { type Exact, isNumber, isObject } from "../../api/json";

/** Equal for equal values, whatever the order of their keys or the spelling of their numbers. */
export function fingerprint(value: unknown): string {
  if (isNumber(value)) return decimal(value as Exact).toString();
  if (Array.isArray(value)) return `[${value.map(fingerprint)}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const pairs = Object.entries(value).map(([key, each]) => `${JSON.stringify(key)}:${fingerprint(each)}`);
  return `{${pairs.sort()}}`;
}

/** Text stands in quotes, so that a number which became text shows. */
export function spelt(value: unknown): string {
  if (isNumber(value)) return grouped(decimal(value as Exact));
  if (typeof value === "string") return `“${value}”`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.length ? `[${value.map(spelt).join("; ")}]` : "an empty list";
  if (!isObject(value)) return "nothing";
  const pairs = Object.entries(value).map(([key, each]) => `${key}: ${spelt(each)}`);
  return `(${pairs.join("; ")})`;
}
