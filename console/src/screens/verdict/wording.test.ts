import { expect, test } from "vitest";
import { blockInWords, callOf, clausesOf, explanationInWords, placeInWords } from "./wording";

test.each([
  [{ locator: "input:lines:1:Unit price", row: 3 }, "Row 3, Unit price"],
  [{ locator: "input:lines:1:price", row: 3, column: "Price (€)" }, "Row 3, Price (€)"],
  [{ locator: "input:lines:1:a:b" }, "Entry 2, a:b"],
  [{ locator: "ref:rates:0:rate" }, "rates, entry 1, rate"],
  [{ locator: "app:01H:INV:7:outcome" }, "Earlier decision on INV:7, outcome"],
  [{ locator: "input:amount" }, "amount"],
])("a locator is told as a place: %j", (evidence, place) => {
  expect(placeInWords(evidence)).toBe(place);
});

test("an explanation loses its prefixes, but a quoted value keeps them", () => {
  expect(explanationInWords('r.a is null; params.b is "row.a is null"; arrow.c is 1')).toBe(
    'a is blank; b is "row.a is null"; arrow.c is 1',
  );
});

test("an explanation is parted into terms, and never inside a quoted value", () => {
  expect(clausesOf(`size(r['a is; b']) is 2; r.c is "x; y is \\"z"; total divides by zero`)).toEqual([
    { term: "size(r['a is; b'])", rest: " is 2" },
    { term: "r.c", rest: ' is "x; y is \\"z"' },
    { term: "total", rest: " divides by zero" },
  ]);
});

test("a block names its result", () => {
  expect(blockInWords("ceilings.net.total")).toContain("“net.total” is above the ceiling");
});

test.each([
  ["similar(r.name, 'a, (b', 0.9)", { name: "similar", given: ["r.name", "'a, (b'", "0.9"] }],
  ["rates[r.a, r.b].code.trim()", { name: "trim", given: ["rates[r.a, r.b].code"] }],
  ["rows.map(r, max(r.a, 1))", { name: "map", given: ["rows", "r", "max(r.a, 1)"] }],
  ["a + b.size()", undefined],
  ["round(a) + round(b)", undefined],
  ["rates[a]", undefined],
])("a call is parted into what it is given: %s", (term, call) => {
  expect(callOf(term)).toEqual(call);
});
