import { expect, test } from "vitest";
import { inputEntries } from "./input";

test("the form asks for what the contract declares and what the rules name", () => {
  const require = "has(input.buyer) && input.buyer.mail.endsWith('x') && input['Net sum'] < input.limit";
  const entries = inputEntries({
    input_contract: { properties: { limit: { type: "number" }, lines: { type: "array" } } },
    contract: { reads: [{ name: "lines", kind: "input" }] },
    logic: { cards: [{ id: "a", sentence: "Check the input.Twice", require }] },
  });
  expect(entries.map(({ path, kind }) => [path, kind])).toEqual([
    [["limit"], "number"],
    [["buyer", "mail"], undefined],
    [["Net sum"], undefined],
  ]);
});
