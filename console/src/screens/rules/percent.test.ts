import { expect, test } from "vitest";
import { parse } from "../../api/json";
import { shifted } from "./percent";

test.each([
  ["0.07", 2, "7"],
  ["1", 2, "100"],
  ["0", 2, "0"],
  ["0.10000000000000000001", 2, "10.000000000000000001"],
  ["5", -2, "0.05"],
  ["100", -2, "1"],
  ["-12.50", -2, "-0.125"],
  ["2.5e-7", 2, "0.000025"],
])("%s shifted by %i is %s", (number, places, expected) => {
  expect(shifted(parse(number), places)).toBe(expected);
});
