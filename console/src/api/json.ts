// JSON with exact numbers. A small whole number is a JS number; any other keeps its digits in a JSON.rawJSON.

export interface RawNumber {
  readonly rawJSON: string;
}
export type Exact = number | RawNumber;
export type Json = null | boolean | string | Exact | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

declare global {
  interface JSON {
    rawJSON(text: string): RawNumber;
    isRawJSON(value: unknown): value is RawNumber;
  }
}

export const EXACT = typeof JSON.rawJSON === "function";

export function parse<T = Json>(text: string): T {
  return JSON.parse(text, (_, value: unknown, context?: { source: string }) => {
    if (typeof value !== "number" || !context) return value;
    const { source } = context;
    return Number.isSafeInteger(value) && String(value) === source ? value : JSON.rawJSON(source);
  });
}

export const isNumber = (value: unknown): value is Exact =>
  typeof value === "number" || JSON.isRawJSON(value);

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);

/** Text as it is, and anything else as JSON. */
export const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

export const pretty = (value: unknown): string => JSON.stringify(value, null, 2);

/** For positions in a chart alone: the result is rounded, and is never sent anywhere. */
export const approximate = (number: Exact | string): number => Number(asText(number));

export function parseNumber(text: string, name: string): Exact {
  const typed = text.trim().replace(/^(-?)\./, "$10.");
  if (/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(typed)) return parse<Exact>(typed);
  throw new Error(`${name}: write a number such as 1200.50, with a point and no separators.`);
}

/** Keys sorted and no spaces. */
export function sorted(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(sorted)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${sorted(value[key])}`)}}`;
}
