import fc from "fast-check";
import { expect, test } from "vitest";
import { asText, parse, parseNumber, sorted } from "./json";

const digits = fc.stringMatching(/^-?(0|[1-9]\d{0,30})(\.\d{1,30})?$/);

test("a number keeps every digit on its way in and out", () => {
  const property = fc.property(digits, (text) => {
    expect(JSON.stringify(parse(`{"limit":[${text}]}`))).toBe(`{"limit":[${text}]}`);
    expect(asText(parseNumber(` ${text} `, "Limit"))).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});

test.each(["1,200", "1 200", "1.200,50", "12abc", "", "007", "0x10"])("%j is refused as a number", (text) => {
  expect(() => parseNumber(text, "Limit")).toThrow("Limit: write a number");
});

test("sorting keys leaves numbers as they were written", () => {
  expect(sorted(parse('{"b": 1.10, "a": [2.0]}'))).toBe('{"a":[2.0],"b":1.10}');
});
