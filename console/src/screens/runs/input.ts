// What a version takes as its input.

import { isObject } from "../../api/json";
import { words } from "../../ui/format";
import type { Content } from "../rules/content";
import { type Entry, entriesOf, idOf } from "../values/entries";

/** `input.customer.email` or `input['Net amount']`. A last step before a bracket is a function. */
const NAMED = /(?<![\w.])input((?:\.\w+\b(?!\()|\[(?:'[^']+'|"[^"]+")\])+)/g;
const STEP = /\.(\w+)|\[['"](.+?)['"]\]/g;

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  const parts = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
  return parts.flatMap(textsIn);
}

function namedInRules({ logic }: Content): Entry[] {
  const cards = logic?.cards?.map((card) => ({ ...card, sentence: "" }));
  const paths = textsIn({ ...logic, cards, params: null })
    .flatMap((text) => [...text.matchAll(NAMED)])
    .map(([, steps = ""]) => [...steps.matchAll(STEP)].map(([, plain, quoted]) => plain ?? quoted ?? ""));
  return paths.map((path) => ({ path, label: words(path.join(" ")) }));
}

const holds = (outer: Entry, inner: Entry) => outer.path.every((name, at) => inner.path[at] === name);

export const fileReads = (content: Content): string[] =>
  content.contract?.reads?.filter((read) => read.kind === "input").map((read) => read.name) ?? [];

/** The values that its input contract declares, and those that only its rules name. */
export function inputEntries(content: Content): Entry[] {
  const declared = entriesOf(content.input_contract).filter((entry) => entry.path.length > 0);
  const named = [...new Map(namedInRules(content).map((entry) => [idOf(entry), entry])).values()];
  const others = named.filter(
    (entry) =>
      !named.some((other) => other !== entry && holds(entry, other)) &&
      !declared.some((other) => holds(entry, other) || holds(other, entry)),
  );
  const files = fileReads(content);
  return [...declared, ...others].filter(({ path: [name = ""] }) => !files.includes(name));
}
