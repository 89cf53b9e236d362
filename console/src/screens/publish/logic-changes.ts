// The words for changes to `logic`: parameters, cards, tables and named values.

import Big from "big.js";
import { decimal, grouped } from "../../api/decimal";
import { isNumber, type Json } from "../../api/json";
import { plural } from "../../ui/format";
import { type Card, type Content, type DecisionTable, outputsOf } from "../rules/content";
import { HIT_POLICIES, ON_FAIL, REVIEW_KINDS } from "../rules/wording";
import { type Change, compare, expression, listed, members, setting, type Wordings } from "./comparing";
import { fingerprint, spelt } from "./spelling";
import { rowChanges } from "./table-rows";

const nameOf = (card: Card) => `“${card.sentence || card.id}”`;

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** How far a number moves, beside its own size. */
function movement(before: Json, after: Json): string[] {
  if (!isNumber(before) || !isNumber(after)) return [];
  const [old, fresh] = [decimal(before), decimal(after)];
  if (old.lte(0) || fresh.lte(0)) return [];
  const about = (value: Big) => `${value.round(1).eq(value) ? "" : "About "}${grouped(value.round(1))}`;
  if (fresh.gte(old.times(2))) return [`${about(fresh.div(old))} times as much.`];
  const percent = fresh.minus(old).abs().times(100).div(old);
  if (percent.round(1).eq(new Big(0))) return [];
  return [`${about(percent)}% ${fresh.gt(old) ? "more" : "less"}.`];
}

/** A long list is told by what joins and leaves it. */
function listChange(before: Json[], after: Json[]): string[] {
  const only = (these: Json[], those: Json[]) => {
    const known = new Set(those.map(fingerprint));
    return these.filter((each) => !known.has(fingerprint(each))).map(spelt);
  };
  const [gained, lost] = [only(after, before), only(before, after)];
  return [...gained.map((each) => `Now has ${each}.`), ...lost.map((each) => `No longer has ${each}.`)];
}

function parameters(cards: Card[]) {
  const usedBy = (name: string) =>
    cards
      .filter((card) =>
        [...`${card.when} ${card.require}`.matchAll(/\bparams\.(\w+)/g)].some(([, used]) => used === name),
      )
      .map((card) => `Used by ${nameOf(card)}`);
  return members<Json>({
    weight: "limits",
    title: (name) => `the parameter ${name}`,
    outline: (value) => ({ after: spelt(value) }),
    changed(before, after, title, name) {
      const items = Array.isArray(before) && Array.isArray(after) ? listChange(before, after) : [];
      const values = items.length ? {} : { before: spelt(before), after: spelt(after) };
      const notes = [...items, ...movement(before, after), ...usedBy(name)];
      return [{ weight: "limits", text: capital(title), ...values, notes }];
    },
  });
}

function cardNotes({ when, on_fail, review, paused, require }: Card): string[] {
  return [
    when && "It applies only to some subjects.",
    on_fail && on_fail !== "fail" && `If it is not met: ${ON_FAIL[on_fail].toLowerCase()}.`,
    review?.kind === "approval" && `It needs an approval${review.team ? ` by the team ${review.team}` : ""}.`,
    paused ? "It is paused." : !require && "It has no condition.",
  ].filter((note) => typeof note === "string" && note !== "") as string[];
}

const cardWordings = (title: string): Wordings => ({
  require: expression("rules", `The condition of ${title}`, "condition"),
  when: expression("rules", `When ${title} applies`, "condition"),
  paused: (before?: boolean, after?: boolean): Change[] =>
    !before === !after ? [] : [{ weight: "safeguards", text: `${after ? "Pauses" : "Resumes"} ${title}` }],
  on_fail: setting<Card["on_fail"]>("safeguards", `If ${title} is not met`, (how) => ON_FAIL[how ?? "fail"]),
  decision: setting("rules", `The decision when ${title} is not met`),
  "review.kind": setting<keyof typeof REVIEW_KINDS>(
    "safeguards",
    `What ${title} asks a person for`,
    (kind) => REVIEW_KINDS[kind ?? "resolution"],
  ),
  "review.team": setting<string>("safeguards", `Who answers for ${title}`, (team) => team ?? "any approver"),
  "review.team_from": expression("safeguards", `Which team answers for ${title}`, "value"),
  "review.may_set": setting("safeguards", `What a person may change under ${title}`),
  code: setting("wording", `The reason code of ${title}`),
  sentence: setting<string>("wording", "The wording of a card", (sentence) => spelt(sentence || undefined)),
});

const eachCard = listed<Card>(
  "id",
  members({
    weight: "rules",
    title: (_, card) => `the card ${nameOf(card)}`,
    outline: (card) => ({ after: card.require ?? undefined, as: "condition", notes: cardNotes(card) }),
    changed: (before, after, title) => compare(before, after, cardWordings(title), title),
  }),
);

function cards(before: Card[] = [], after: Card[] = []): Change[] {
  const shared = (these: Card[], those: Card[]) =>
    fingerprint(these.map(({ id }) => id).filter((id) => those.some((card) => card.id === id)));
  const notes = ["The first card that fails gives the decision."];
  const reordered: Change = { weight: "wording", text: "The cards are in another order", notes };
  return [
    ...eachCard(before, after),
    ...(shared(before, after) === shared(after, before) ? [] : [reordered]),
  ];
}

const tables = members<DecisionTable>({
  weight: "rules",
  title: (name) => `the table ${name}`,
  outline: (table) => ({ notes: [plural(table.rows.length, "row")] }),
  changed(before, after, title) {
    const columns = [...after.inputs.map(({ name }) => name), ...outputsOf(after)];
    const wordings: Wordings = {
      rows: (old: Json[][], fresh: Json[][]) => [
        {
          weight: "limits",
          text: `The rows of ${title}`,
          notes: rowChanges(old, fresh, columns, after.inputs.length),
        },
      ],
      hit: setting<DecisionTable["hit"]>(
        "rules",
        `Which rows of ${title} count`,
        (hit) => HIT_POLICIES[hit ?? "unique"],
      ),
      inputs: setting("rules", `What ${title} looks at`),
      outputs: setting("rules", `What ${title} gives`),
      default: setting("rules", `What ${title} gives if no row matches`),
    };
    // A default of null is one, and so differs from none.
    const told = (table: DecisionTable) => (table.default === null ? { ...table, default: "null" } : table);
    return compare(told(before), told(after), wordings, title);
  },
});

const namedValues = (noun: string) =>
  members<string>({
    weight: "rules",
    title: (name) => `the ${noun} ${name}`,
    outline: (source) => ({ after: source, as: "value" }),
    changed: (before, after, title) => expression("rules", capital(title), "value")(before, after),
  });

const decision = (who: string, otherwise: string) =>
  setting<string>("acts", `The decision for a subject that ${who}`, (name) => name ?? otherwise);

type Subjects = NonNullable<Content["logic"]>["subjects"];

export const logicWordings = (after: Content): Wordings => ({
  "logic.subjects": setting<Subjects>("subjects", "One decision is about", (subjects) =>
    subjects ? `each ${[subjects.group_by].flat().join(" and ")} in ${subjects.from}` : "a run's whole input",
  ),
  "logic.key": expression("subjects", "What a decision is known by", "value"),
  "logic.params": parameters(after.logic?.cards ?? []),
  "logic.cards": cards,
  "logic.tables": tables,
  "logic.let": namedValues("named value"),
  "logic.outputs": namedValues("output"),
  "logic.decision": expression("acts", "How the decision is chosen", "value"),
  "logic.decisions.passed": decision("passes", "approve"),
  "logic.decisions.failed": decision("fails", "hold"),
  "logic.decisions.indeterminate": decision("is indeterminate", "hold"),
});
