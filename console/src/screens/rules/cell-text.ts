// A table's cell as a person would type it. POST /v1/table-cells reads such a text back.

import { asText, type Json } from "../../api/json";

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const END = String.raw`${NUMBER}|date\('\d{4}-\d\d-\d\d'\)`;
const RANGE = new RegExp(String.raw`^([[(\]])\s*(${END})\s*\.\.\s*(${END})\s*([\])[])$`);
const BOUND = new RegExp(String.raw`^([<>!]=|[<>])?\s*(${END})$`);
const ONE_NUMBER = new RegExp(`^${NUMBER}$`);
const NUMBERS = new RegExp(String.raw`^${NUMBER}(?:\s*,\s*${NUMBER})*$`);
const TEXTS = /^'[^'"\\]+'(?:\s*,\s*'[^'"\\]+')*$/;
const PLAIN = /^\p{L}[\p{L}&/_.-]*(?: [\p{L}&/_.-]+)*$/u;
const MEANS_MORE =
  /^(?:any|all|anything|otherwise|else|not|except|other than|true|false|null|yes|no|n\/a|n\.a|tb[cd]|ditto|same|as above)\b|\sor\s/i;

const end = (text: string) => text.replace(/^date\('(.*)'\)$/, "$1");

const text = (quoted: string) => {
  const inner = quoted.slice(1, -1);
  return PLAIN.test(inner) && !MEANS_MORE.test(inner) ? inner : `"${inner}"`;
};

const texts = (cell: string) => (cell.match(/'[^']*'/g) ?? []).map(text).join(", ");

export function cellText(given: Json | undefined, role: "input" | "output"): string {
  const cell = asText(given ?? null).trim();
  if (/^(true|false|null)$/.test(cell) || ONE_NUMBER.test(cell)) return cell;
  if (TEXTS.test(cell)) return texts(cell);
  if (role === "output") return `{${cell}}`;
  if (cell === "-") return "any";
  const [, opening, low, high, closing] = RANGE.exec(cell) ?? [];
  if (low && high) {
    if (opening === "[" && closing === "]") return `${end(low)} to ${end(high)}`;
    return `${opening === "[" ? ">=" : ">"} ${end(low)} and ${closing === "]" ? "<=" : "<"} ${end(high)}`;
  }
  if (NUMBERS.test(cell)) return cell.split(/\s*,\s*/).join(", ");
  const [, operator, bound] = BOUND.exec(cell) ?? [];
  if (bound) return `${operator ?? ""} ${end(bound)}`.trim();
  const negated = /^not\((.*)\)$/.exec(cell)?.[1];
  return negated && TEXTS.test(negated) ? `not(${texts(negated)})` : `{${cell}}`;
}
