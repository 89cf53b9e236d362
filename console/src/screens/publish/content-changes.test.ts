import fc from "fast-check";
import { expect, test } from "vitest";
import { isObject, type Json, parse } from "../../api/json";
import type { Content } from "../rules/content";
import { changesBetween } from "./content-changes";

const BASE = `{
  "contract": {
    "reads": [{"name": "lines", "kind": "input", "fields": {"no": "text", "net": {"type": "number", "decimal": ","}}}],
    "acts": [{"name": "pay", "outcome": "passed"}]
  },
  "logic": {
    "subjects": {"from": "lines", "group_by": "no"},
    "params": {"limit": 500, "blocked": ["A", "B"]},
    "let": {"total": "sum(rows.map(r, r.net))"},
    "tables": {"signer": {"inputs": [{"name": "net", "value": "total"}], "outputs": ["days"], "rows": [["< 10", 1], [">= 10", 2]]}},
    "cards": [
      {"id": "cap", "sentence": "Within the limit", "require": "total <= params.limit", "code": "HIGH"},
      {"id": "seen", "require": "false", "on_fail": "review", "review": {"kind": "approval", "team": "Finance"}}
    ],
    "outputs": {"total": "total"}
  },
  "thresholds": {"ceilings": {"total": 9000}},
  "gate": {"max_flipped_share": 0.02, "days": 90},
  "identity": {"publisher": "Acme"}
}`;

function told(...edits: [was: string, is: string][]): string[] {
  const after = edits.reduce((text, [was, is]) => text.replace(was, is), BASE);
  expect(after).not.toBe(BASE);
  return changesBetween(parse<Content>(BASE), parse<Content>(after)).map(
    ({ text, before, after, notes = [] }) => [text, before, after, ...notes].filter(Boolean).join(" / "),
  );
}

test("a limit comes before a new read, with how far it moves and what uses it", () => {
  const read = '"reads": [{"name": "prices", "kind": "reference_table", "ref": "list"}, ';
  expect(told(['"reads": [', read], ["500", "50000"])).toEqual([
    "The parameter limit / 500 / 50,000 / 100 times as much. / Used by “Within the limit”",
    "Adds the data prices / Reference table: list",
  ]);
});

test.each<[string, string, string[]]>([
  ["500", "500.0", []],
  ['"no": "text"', '"no": {"type": "text"}', []],
  ['"code": "HIGH"', '"code": "HIGH", "on_fail": "fail", "paused": false, "when": null', []],
  [
    "9000",
    "9000.000000000000000001",
    ["A person is asked if total is above / 9,000 / 9,000.000000000000000001"],
  ],
  ["500", '"500"', ["The parameter limit / 500 / “500” / Used by “Within the limit”"]],
  ["500", "400", ["The parameter limit / 500 / 400 / 20% less. / Used by “Within the limit”"]],
  ['"B"', '"C"', ["The parameter blocked / Now has “C”. / No longer has “B”."]],
  ['"code": "HIGH"', '"code": "HIGH", "paused": true', ["Pauses the card “Within the limit”"]],
  [', "team": "Finance"', "", ["Who answers for the card “seen” / Finance / any approver"]],
  ["0.02", "0.29", ["The share of subjects that the gate lets flip / 2% / 29%"]],
  ['[["< 10"', '[["< 0", 0], ["< 10"', ["The rows of the table signer / Row 1 is new: < 0 | 0"]],
  ['10", 2]', '10", 3]', ["The rows of the table signer / Row 2: days goes from 2 to 3"]],
  [
    '["< 10", 1], [">= 10", 2]',
    '[">= 10", 2], ["< 10", 1]',
    ["The rows of the table signer / The rows are in another order."],
  ],
  ['"Acme"', '"Acme", "constructor": 1', ["Identity, constructor / nothing / 1"]],
])("%s becoming %s", (was, is, changes) => expect(told([was, is])).toEqual(changes));

function* leaves(value: Json): Generator<[holder: Record<string, Json>, key: string]> {
  for (const [key, each] of isObject(value) || Array.isArray(value) ? Object.entries(value) : []) {
    if (isObject(each) || Array.isArray(each)) yield* leaves(each);
    else yield [value as Record<string, Json>, key];
  }
}

test("no change of a value goes untold", () => {
  const count = [...leaves(parse(BASE))].length;
  const isTold = (position: number, digit: number) => {
    const after = parse(BASE);
    const [holder, key] = [...leaves(after)][position] ?? [{}, ""];
    holder[key] = typeof holder[key] === "string" ? `${holder[key]}${digit}` : 7000 + digit;
    return changesBetween(parse<Content>(BASE), after as Content).length > 0;
  };
  fc.assert(fc.property(fc.nat(count - 1), fc.nat(9), isTold), { seed: 1, numRuns: 300 });
});

test("a field that reads the same column under another name is renamed, and its other changes are told", () => {
  expect(
    told(['"net": {"type": "number"', '"due": {"column": "net", "personal": true, "type": "number"']),
  ).toEqual([
    "Whether the column due of lines is personal / no / yes",
    "Renames a field of lines / net / due",
  ]);
});
