// Arithmetic on exact numbers, and their digits as people read them.

import Big from "big.js";
import { asText, type Exact, parse } from "./json";

const MOST_PLACES = 4;

export const decimal = (value: Exact): Big => new Big(asText(value));

export const exact = (value: Big): Exact => parse(value.toFixed()) as Exact;

export const total = (values: Big[]): Big => values.reduce((sum, each) => sum.plus(each), new Big(0));

function withSeparators(digits: string): string {
  const [whole = "", fraction] = digits.split(".");
  const separated = BigInt(whole.replace("-", "")).toLocaleString("en");
  return `${whole.startsWith("-") ? "-" : ""}${separated}${fraction ? `.${fraction}` : ""}`;
}

/** Every digit, with separators between the thousands. */
export const grouped = (value: Big): string => withSeparators(value.toFixed());

/** A sum, with cents where it has a fraction. One that had to be rounded says so. */
export function amount(value: Big): string {
  if (value.round(0).eq(value)) return grouped(value);
  if (value.round(2).eq(value)) return withSeparators(value.toFixed(2));
  const rounded = value.round(MOST_PLACES);
  return `${rounded.eq(value) ? "" : "≈ "}${grouped(rounded)}`;
}

/** It reads 0% only for none, and 100% only for all. */
export function shareOf(part: number, whole: number): string {
  if (!whole) return "—";
  const rounded = new Big(part).times(100).div(whole).round(1);
  if (part > 0 && rounded.eq(0)) return "< 0.1%";
  return part < whole && rounded.eq(100) ? "> 99.9%" : `${rounded}%`;
}
