import Big from "big.js";
import { expect, test } from "vitest";
import { amount, shareOf, total } from "./decimal";

test.each([
  ["85713.4", "85,713.40"],
  ["-0.5", "-0.50"],
  ["1200", "1,200"],
  ["90071992547409931.01", "90,071,992,547,409,931.01"],
  ["1.005", "1.005"],
  ["666.666666667", "≈ 666.6667"],
])("the amount %s reads %s", (digits, shown) => expect(amount(new Big(digits))).toBe(shown));

test("a total is exact", () => expect(amount(total([new Big("0.1"), new Big("0.2")]))).toBe("0.30"));

test.each([
  [0, 5, "0%"],
  [1, 100_000, "< 0.1%"],
  [1, 3, "33.3%"],
  [99_999, 100_000, "> 99.9%"],
  [5, 5, "100%"],
  [0, 0, "—"],
])("%i of %i is %s", (part, whole, shown) => expect(shareOf(part, whole)).toBe(shown));
