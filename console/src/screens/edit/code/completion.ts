import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Column, Vocabulary } from "../builder/vocabulary";

const FUNCTIONS =
  `has size sum min max avg median distinct flatten abs round floor ceil pow number string date timestamp
  duration daysBetween monthsBetween yearsBetween addDays addMonths startOf similar coalesce`.split(/\s+/);
const OF_LISTS = ["all", "exists", "exists_one", "filter", "map"];
const OF_TEXTS = ["contains", "startsWith", "endsWith", "matches", "lowerCase", "upperCase", "trim"];

const calls = (names: string[]): Completion[] =>
  names.map((label) => ({ label, apply: `${label}(`, detail: "( )", boost: -1 }));

/** A name that cannot follow a dot is written in brackets, in the dot's place. */
const field = ({ name, type }: Pick<Column, "name" | "type">): Completion => ({
  label: name,
  detail: type,
  apply: (view, _completion, from, to) => {
    const isPlain = /^[A-Za-z_]\w*$/.test(name);
    const [start, insert] = isPlain ? [from, name] : [from - 1, `[${JSON.stringify(name)}]`];
    view.dispatch({ changes: { from: start, to, insert }, selection: { anchor: start + insert.length } });
  },
});

function members(owner: string, before: string, { terms, lookups }: Vocabulary): Completion[] {
  const [name = "", ...path] = owner.replace(/\[.*/s, "").split(".");
  const lookup = lookups.find((each) => each.name === name);
  if (lookup) return lookup.isList ? calls(OF_LISTS) : lookup.columns.map(field);
  const inside = terms.filter(
    (term) => term.name === name && path.every((step, at) => term.path[at] === step),
  );
  const deeper = inside.flatMap(({ path: own, type }) =>
    own.slice(path.length, path.length + 1).map((step) => ({ name: step, type })),
  );
  if (deeper.length) return [...new Map(deeper.map((each) => [each.name, each])).values()].map(field);
  if (inside[0]) return calls(inside[0].type === "list" ? OF_LISTS : OF_TEXTS);
  if (path.length || !name) return calls([...OF_LISTS, ...OF_TEXTS]);
  // The variable of a macro: its list is the last one that was named before it was bound.
  const bound = before.slice(0, before.lastIndexOf(`(${name},`));
  const lists = [...terms.filter((term) => term.columns), ...lookups];
  const nearest = lists.toSorted((a, b) => bound.lastIndexOf(b.name) - bound.lastIndexOf(a.name))[0];
  return nearest?.columns?.map(field) ?? [];
}

export function completions(context: CompletionContext, vocabulary: Vocabulary): CompletionResult | null {
  const before = context.state.sliceDoc(0, context.pos);
  if (/['"]|\/\//.test(before.replace(/'(\\.|[^\\'])*'|"(\\.|[^\\"])*"|\/\/.*\n/g, ""))) return null;
  const word = /\w*$/.exec(before)?.[0] ?? "";
  const start = before.slice(0, before.length - word.length);
  const found = (options: Completion[]) => ({ from: start.length, options, validFor: /^\w*$/ });
  if (/^\d/.test(word) || /(^|\W)\d+\.$/.test(start)) return null;
  if (start.endsWith(".")) {
    const owner = /([\w.]|\[[^\]]*\])*$/.exec(start.slice(0, -1))?.[0] ?? "";
    return found(members(owner, start, vocabulary));
  }
  if (!word && !context.explicit) return null;
  const names = new Set([...[...vocabulary.terms, ...vocabulary.lookups].map(({ name }) => name), "now"]);
  return found([...[...names].map((label) => ({ label })), ...calls(FUNCTIONS)]);
}
