import fc from "fast-check";
import { expect, test } from "vitest";
import { clipboardText, parseClipboard } from "./clipboard";

test("cells come as Excel copies them", () => {
  expect(parseClipboard('up to 5\t\t"two\nlines"\r\n"any"\t12" pipe\t\r\n')).toEqual([
    ["up to 5", "", "two\nlines"],
    ['"any"', '12" pipe', ""],
  ]);
});

test("what is copied is pasted as it was", () => {
  const cell = fc.string({ unit: fc.constantFrom(..."a \"'\t\n,") });
  const rows = fc.array(fc.array(cell, { minLength: 2 }), { minLength: 1 });
  fc.assert(
    fc.property(rows, (given) => {
      expect(parseClipboard(clipboardText(given))).toEqual(given);
    }),
    { seed: 1 },
  );
});
