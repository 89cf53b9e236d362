// One verdict, with why each card came out as it did.

import { path } from "../../address.js";
import { asText } from "../../api/json.js";
import { may } from "../../api/session.js";
import { badge } from "../../ui/badges.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { count, plural, shown, words } from "../../ui/format.js";
import { facts, padded, panel } from "../../ui/layout.js";
import { expect } from "../app/acceptance.js";

const FIRST = ["failed", "indeterminate", "passed", "not_applicable"];

function evidenceList({ evidence, evidence_omitted: omitted = 0, outcome }) {
  return (
    evidence.length > 0 &&
    h(
      "details",
      { open: outcome !== "passed" && evidence.length <= 6 },
      h("summary", `Evidence: ${plural(evidence.length + omitted, "value")}`),
      h(
        "dl.evidence",
        evidence.map(({ locator, value }) => h("div", h("dt", locator), h("dd", JSON.stringify(value)))),
      ),
      omitted > 0 && h("p.hint", `${count(omitted)} more are in the frozen episode.`),
    )
  );
}

export function ruleList(rules, sentences = new Map()) {
  const item = (rule) =>
    h(
      "li.card",
      h(
        "div.spread",
        h("p.sentence", rule.sentence || sentences.get(rule.rule_id) || rule.rule_id),
        badge(rule.outcome),
      ),
      rule.explanation && h("p.explanation", rule.explanation),
      h("p.hint", rule.rule_id, rule.reason && ` · ${words(rule.reason)}`),
      evidenceList(rule),
    );
  return h(
    "ul.cards",
    rules.toSorted((a, b) => FIRST.indexOf(a.outcome) - FIRST.indexOf(b.outcome)).map(item),
  );
}

export function verdictFacts({ outcome, decision, auto, confidence, blocked_by, reason_codes, outputs }) {
  return facts([
    ["Outcome", badge(outcome)],
    ["Decision", shown(decision)],
    typeof auto === "boolean" && ["Automatic", auto ? "Yes" : "No"],
    confidence !== undefined && ["Confidence", asText(confidence)],
    blocked_by?.length > 0 && ["Blocked by", blocked_by.join(", ")],
    reason_codes?.length > 0 && ["Reason codes", reason_codes.join(", ")],
    ...Object.entries(outputs ?? {}).map(([name, value]) => [name, shown(value)]),
  ]);
}

export const verdictView = (verdict, sentences) => [
  panel({}, padded(h("div.across", verdictFacts(verdict)))),
  verdict.rules.length > 0 && panel({ title: "Cards" }, ruleList(verdict.rules, sentences)),
];

export const expectButton = (run, wanted) =>
  may("operate") &&
  h(
    "div.row",
    button("Keep as an acceptance case", () => expect(path`/v1/apps/${run.app_id}`, wanted), {
      icon: "plus",
    }),
  );
