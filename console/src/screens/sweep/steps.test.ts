import Big from "big.js";
import { expect, test } from "vitest";
import { suggestedRange, valuesIn } from "./steps";

const tried = (from: string, to: string, step: string, present: string) =>
  valuesIn({ from: new Big(from), to: new Big(to), step: new Big(step) }, new Big(present)).join(" ");

test.each([
  ["500", "0 100 200 300 400 500 600 700 800 900 1000"],
  ["333", "0 100 200 300 333 400 500 600 700"],
  ["0.15", "0 0.05 0.1 0.15 0.2 0.25 0.3"],
  ["2", "0 1 2 3 4"],
  ["-3", "-6 -5 -4 -3 -2 -1 0"],
  ["0", "0 1 2 3 4 5 6 7 8 9 10"],
])("around %s the values are round", (present, values) => {
  expect(valuesIn(suggestedRange(new Big(present)), new Big(present)).join(" ")).toBe(values);
});

test("steps add up exactly, and the end is always tried", () => {
  expect(tried("0.1", "0.45", "0.1", "9")).toBe("0.1 0.2 0.3 0.4 0.45");
});

test("too many values are refused with a step that fits", () => {
  expect(() => tried("0", "1e30", "1", "5")).toThrow("more than 100 values");
  expect(() => tried("0", "1000", "1", "5")).toThrow("a step of 20 or more");
  expect(tried("0", "1000", "20", "5").split(" ")).toHaveLength(52);
});
