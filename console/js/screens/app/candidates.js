import { path, refresh } from "../../address.js";
import { post } from "../../api/client.js";
import { may } from "../../api/session.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { count, plural } from "../../ui/format.js";
import { padded, panel } from "../../ui/layout.js";
import { empty, warnings } from "../../ui/states.js";
import { byCursor, paged } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { cardView } from "./rules.js";

function support({
  precedent_ids: all,
  reproduced_ids: reproduced,
  contrary_ids: contrary,
  verdict_diff: diff,
}) {
  return [
    `It reproduces ${count(reproduced.length)} of ${plural(all.length, "precedent")}.`,
    contrary.length > 0 && `It goes against ${plural(contrary.length, "other")}.`,
    diff &&
      `It would flip ${count(diff.summary.flippedSubjects)} of ${plural(diff.summary.totalSubjects, "subject")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function candidateView(app, candidate) {
  const close = (verb, done) => async () => {
    await post(path`/v1/rule-candidates/${candidate.id}/${verb}`);
    toast(done);
    refresh();
  };
  const actions = [
    may("operate") && button("Dismiss", close("dismiss", "The suggestion is dismissed.")),
    app.editable &&
      button("Add to the draft", close("promote", "The card is in the draft. Nothing is published.")),
  ];
  const { card, replaces } = candidate;
  return panel(
    { title: replaces ? `A change to ${replaces.id}` : "A new card", about: support(candidate), actions },
    h("ul.cards", cardView(card)),
    replaces &&
      padded(h("details", h("summary", "The card that it replaces"), h("ul.panel", cardView(replaces)))),
    candidate.warnings.length > 0 && padded(warnings(candidate.warnings)),
  );
}

export const candidatesTab = (app) =>
  paged(
    byCursor(`${app.api}/rule-candidates`, { status: "open" }),
    (candidates) =>
      h(
        "div.stack",
        candidates.map((candidate) => candidateView(app, candidate)),
      ),
    panel(
      {},
      empty(
        "No suggested rules",
        "One appears when reviewers keep giving the same answer, or ask for a rule as they resolve.",
      ),
    ),
  );
