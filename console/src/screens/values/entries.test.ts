import { expect, test } from "vitest";
import { entriesOf, idOf, typedFor, valuesOf } from "./entries";

const open = { path: ["a", "b"], label: "B" };
const sent = (text: string) => JSON.stringify(valuesOf([open], { [idOf(open)]: { text } }));

test.each([
  [" 12.10 ", "12.10"],
  ["007", '"007"'],
  ["Yes", "true"],
  ["2027-01-31", '"2027-01-31"'],
  ["[1.0]", "[1.0]"],
])("%s is sent as %s where no type is declared", (text, json) => {
  expect(sent(text)).toBe(`{"a":{"b":${json}}}`);
});

test.each(["1,200", "1 200", "1.200,50"])("%s is refused, not sent as a text", (text) => {
  expect(() => sent(text)).toThrow("B: write a number");
});

test("values that are put into a form come out the same", () => {
  const properties = {
    open: {},
    pick: { enum: ["1", 1] },
    inner: { properties: { on: { type: "boolean" } } },
  };
  const [entries, values] = [entriesOf({ properties }), { open: "12", pick: "1", inner: { on: false } }];
  expect(valuesOf(entries, typedFor(entries, values))).toEqual(values);
});
