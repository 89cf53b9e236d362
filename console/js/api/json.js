// JSON with exact numbers. A small whole number is a JS number; any other keeps its digits in a JSON.rawJSON.

export const EXACT = typeof JSON.rawJSON === "function";

export function parse(text) {
  return JSON.parse(text, (_, value, { source }) => {
    if (typeof value !== "number") return value;
    return Number.isSafeInteger(value) && String(value) === source ? value : JSON.rawJSON(source);
  });
}

export const isNumber = (value) => typeof value === "number" || JSON.isRawJSON(value);

export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !JSON.isRawJSON(value);

/** Text as it is, and anything else as JSON. */
export const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export const pretty = (value) => JSON.stringify(value, null, 2);

/** For positions in a chart alone: the result is rounded, and is never sent anywhere. */
export const approximate = (number) => Number(asText(number));

export function parseNumber(text, name) {
  const typed = text.trim().replace(/^(-?)\./, "$10.");
  if (/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(typed)) return parse(typed);
  throw new Error(`${name}: write a number such as 1200.50, with a point and no separators.`);
}

export function parseNamed(text, name) {
  try {
    return parse(text);
  } catch (error) {
    throw new Error(`${name} is not JSON: ${error.message}`);
  }
}

/** Keys sorted and no spaces. */
export function sorted(value) {
  if (Array.isArray(value)) return `[${value.map(sorted)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${sorted(value[key])}`)}}`;
}
