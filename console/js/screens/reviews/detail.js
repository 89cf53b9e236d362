import { path, withQuery } from "../../address.js";
import { get, getAll, post } from "../../api/client.js";
import { pretty } from "../../api/json.js";
import { may, session } from "../../api/session.js";
import { badge, tag } from "../../ui/badges.js";
import { button, field, select } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { moment, percent, shortId, shown, words } from "../../ui/format.js";
import { facts, padded, panel } from "../../ui/layout.js";
import { load, notice } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { OUTCOMES } from "../app/acceptance.js";
import { ruleList, verdictFacts } from "../run/evidence.js";
import { answerForm } from "./answer.js";

const valueView = (name, value) =>
  name === "outcome" && OUTCOMES.includes(value) ? badge(value) : shown(value);

const valuesView = (values) =>
  facts(Object.entries(values).map(([name, value]) => [name && words(name), valueView(name, value)]));

const OF_A_SUBJECT = new Set(
  "outcome decision auto confidence blocked_by reason_codes outputs version rules acted acted_on signed to_follow".split(" "),
);

/** The context of a run's review and of an override has a known shape. A caller may add anything. */
function contextView({ origin, subject_key, context }) {
  const known = origin === "run" || (subject_key !== null && Array.isArray(context.signed));
  const others = Object.entries(context).filter(([name]) => !known || !OF_A_SUBJECT.has(name));
  const pairs = others.map(([name, value]) => [name, shown(value)]);
  return [known && findings(context), pairs.length > 0 && panel({ title: "Context" }, padded(facts(pairs)))];
}

function findings(context) {
  const acted =
    context.acted_on && h("details", h("summary", "As it was acted on"), h("pre", pretty(context.acted_on)));
  const signers = (context.signed ?? []).map((each) => each.label).join(", ");
  return panel(
    { title: "What the rules found" },
    padded(h("div.across", verdictFacts(context)), acted, signers !== "" && h("p", `Approved so far by ${signers}.`)),
    ruleList(context.rules),
  );
}

function precedents(review) {
  const item = (each) =>
    h(
      "li.card",
      h(
        "div.spread",
        h(
          "a",
          { href: path`#/reviews/${each.review_id}?status=resolved` },
          each.subject_key ?? each.question,
        ),
        each.similarity !== null && h("span.hint", `${percent(each.similarity)} alike`),
      ),
      h(
        "div.row",
        Object.entries(each.values).map(([name, value]) => h("span", valueView(name, value))),
      ),
      h("p.hint", each.resolved_by.label, " · ", moment(each.resolved_at)),
    );
  return panel(
    { title: "Precedents" },
    load(async () => {
      const found = await get(path`/v1/apps/${review.app_id}/precedents`, {
        similar_to: review.id,
        limit: 5,
      });
      const others = found.precedents.filter((each) => each.review_id !== review.id);
      return others.length
        ? h("ul.cards", others.map(item))
        : padded(h("p.muted", "None yet. Each resolved review of this app becomes one."));
    }),
  );
}

async function assign(review, settled) {
  const members = (await getAll("/v1/team/members")).filter(({ role }) =>
    ["senior_member", "owner"].includes(role),
  );
  const options = [["", "Nobody"], ...members.map((member) => [member.user_id, member.email])];
  ask({
    title: "Assign this review",
    body: field(
      "Assignee",
      select(options, { name: "id", value: review.assignee_user_id ?? session.me.user_id }),
    ),
    verb: "Assign",
    act: async (values) => {
      const { status, assignee_user_id } = await post(path`/v1/reviews/${review.id}/assign`, {
        assignee_user_id: values.get("id") || null,
      });
      toast(assignee_user_id ? "The review is assigned." : "The review is open to anyone.");
      review.assignee_user_id = assignee_user_id;
      if (status !== review.status) await settled();
    },
  });
}

const withdraw = (review, settled) =>
  ask({
    title: "Withdraw this review?",
    body: h("p", "It closes with no answer. The subject keeps the decision that it has."),
    verb: "Withdraw",
    kind: "danger",
    act: () => post(path`/v1/reviews/${review.id}/cancel`).then(settled),
  });

function proposalView({ values, rationale, source }) {
  return h(
    "div.proposal.stack",
    h("p.eyebrow", source === "model" ? "Proposed by the model" : "Proposed from precedents"),
    valuesView(values),
    h("p", rationale),
  );
}

function resolution(review, app, settled) {
  const proposal = review.proposal && proposalView(review.proposal);
  if (review.status === "resolved") {
    return [
      proposal,
      valuesView(review.values),
      h("p.muted", `Resolved by ${review.resolved_by.label}, `, moment(review.closed_at)),
    ];
  }
  if (!["open", "assigned"].includes(review.status))
    return h("p.muted", "Closed with no answer, ", moment(review.closed_at));
  if (!may("operate")) return [proposal, notice("busy", "A Senior Member or an owner resolves reviews.")];
  const others = [
    button("Assign", () => assign(review, settled), { kind: "quiet" }),
    button("Withdraw", () => withdraw(review, settled), { kind: "quiet" }),
  ];
  if (!app?.enabled)
    return [
      notice("unsure", "This app is disabled. Its reviews can be resolved once an owner enables it."),
      h("div.row", others),
    ];
  return [proposal, answerForm(review, settled, others)];
}

export function reviewDetail(review, app, { settled, back }) {
  const run = review.run_id && withQuery(path`#/runs/${review.run_id}`, { subject_key: review.subject_key });
  return h(
    "article.stack",
    { "aria-label": "Review" },
    h("div.to-list", button("All reviews", back, { kind: "quiet", icon: "back" })),
    panel(
      {},
      padded(
        h(
          "div.row",
          badge(review.status),
          tag(words(review.kind)),
          app && h("a", { href: path`#/apps/${app.id}` }, app.display_name),
          run && h("a", { href: run }, `Run ${shortId(review.run_id)}`),
          review.expires_at && h("span.muted", "Expires ", moment(review.expires_at)),
        ),
        h("h2.asked", review.question),
        resolution(review, app, settled),
      ),
    ),
    contextView(review),
    app && precedents(review),
  );
}
