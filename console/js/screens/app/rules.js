import { refresh } from "../../address.js";
import { post } from "../../api/client.js";
import { badge, tag } from "../../ui/badges.js";
import { button, segments } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { plural, shown, words } from "../../ui/format.js";
import { facts, padded, panel } from "../../ui/layout.js";
import { empty, load } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";

export const ON_FAIL = { fail: "Fail the subject", review: "Ask a person", warn: "Only warn" };

export function cardView(card) {
  const clause = (word, source) => source && h("div.clause", h("span", word), h("code", source));
  return h(
    "li.card",
    h(
      "div.spread",
      h("p.sentence", card.sentence || card.id),
      h(
        "div.row",
        card.paused ? badge("paused") : !card.require && badge("pending"),
        ["review", "warn"].includes(card.on_fail) && tag(ON_FAIL[card.on_fail]),
      ),
    ),
    clause("when", card.when),
    clause("require", card.require),
    h(
      "p.hint",
      [card.id, card.decision && `decides “${card.decision}”`, card.code].filter(Boolean).join(" · "),
    ),
  );
}

function named(title, values = {}) {
  const pairs = Object.entries(values).map(([name, value]) => [name, h("code", shown(value))]);
  return pairs.length > 0 && panel({ title }, padded(facts(pairs)));
}

function about({ contract = {}, logic = {}, mode = "rules", fallback = "hold" }) {
  const list = (items, text) => items?.length > 0 && items.map((item) => h("div", text(item)));
  const { subjects } = logic;
  return panel(
    { title: "Contract" },
    padded(
      facts([
        ["Mode", words(mode)],
        [
          "Decides",
          subjects ? `Each ${[subjects.group_by].flat().join(" / ")} in ${subjects.from}` : "One input a run",
        ],
        [
          "Reads",
          list(contract.reads, (read) => `${read.name} (${read.kind.replace("_", " ")})`) || "Its input",
        ],
        ["Acts", list(contract.acts, (act) => `${act.name} on ${act.outcome ?? act.decision}`) || "None"],
        ["If unsettled", { hold: "Asks a person", none: "Leaves it", rules: "The cards decide" }[fallback]],
      ]),
    ),
  );
}

export function contentView(content, actions) {
  const { cards = [], params, let: lets, outputs } = content.logic ?? {};
  return h(
    "div.columns",
    panel(
      { title: "Cards", about: "Every card is evaluated for every subject.", actions },
      cards.length
        ? h("ol.cards", cards.map(cardView))
        : empty("No cards", "This version has no rules of its own."),
    ),
    h(
      "div.stack",
      named("Parameters", params),
      named("Named values", lets),
      named("Outputs", outputs),
      about(content),
    ),
  );
}

function compileButton(app, version) {
  const compile = async () => {
    const { compiled, uncompiled } = await post(`${app.api}/logic/compile`);
    const left = uncompiled.map(({ card_id, message }) => `${card_id}: ${message}`);
    const done = `The model wrote ${plural(compiled.length, "condition")} into the draft.`;
    toast([done, ...left].join(" "), left.length ? "unsure" : "good");
    refresh();
  };
  const pending = version === app.draft?.version && app.draft.cards.some(({ state }) => state === "pending");
  return app.editable && pending && button("Have the model write pending cards", compile);
}

export function rulesTab(app) {
  if (!app.working) {
    const start = app.editable && h("a.button.primary", { href: `${app.href}/edit` }, "Write the first card");
    return panel({}, empty("No rules yet", "A card is one sentence and the condition behind it.", start));
  }
  let { version } = app.active ?? app.draft;
  const view = load(async () => contentView(await app.contentOf(version), compileButton(app, version)));
  const choose = (chosen) => {
    version = chosen;
    view.reload();
  };
  const both = app.active &&
    app.draft && [
      [app.active.version, "Active"],
      [app.draft.version, "Draft"],
    ];
  return [both && segments("Version shown", both, version, choose), view];
}
