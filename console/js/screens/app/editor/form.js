// The logic as a form. It changes only what is typed into, so every other key stays as it was.

import { isObject, parse } from "../../../api/json.js";
import { button, choice, field, input, select } from "../../../ui/controls.js";
import { ask } from "../../../ui/dialogs.js";
import { fill, h } from "../../../ui/dom.js";
import { padded, panel } from "../../../ui/layout.js";
import { empty } from "../../../ui/states.js";
import { ON_FAIL } from "../rules.js";
import { locatedFields } from "./located.js";

const NAMED = [
  { key: "params", title: "Parameters", noun: "parameter", json: true, blank: 0 },
  { key: "let", title: "Named values", noun: "named value", blank: "" },
  { key: "outputs", title: "Outputs", noun: "output", blank: "" },
];

export function fitsForm({ logic = {} }) {
  if (!isObject(logic)) return false;
  const { cards = [] } = logic;
  return (
    Array.isArray(cards) && cards.every(isObject) && NAMED.every(({ key }) => isObject(logic[key] ?? {}))
  );
}

const codeBox = (attributes) =>
  h("textarea.code", { rows: 1, spellcheck: "false", autocapitalize: "off", ...attributes });

function cardFields(card, index, { fields, changed, restructure, cards }) {
  const set = (key, value) => {
    if (value) card[key] = value;
    else delete card[key];
    changed();
  };
  const bound = (key) => ({ value: card[key] ?? "", oninput: (event) => set(key, event.target.value) });
  const at = (key, label, control) =>
    fields.add(`logic.cards[${index}].${key}`, field(label, control), control);
  const move = (label, shape, to) =>
    button(
      label,
      () => restructure(() => cards.splice(to, 0, ...cards.splice(index, 1)), `logic.cards[${to}].sentence`),
      { icon: shape, bare: true, disabled: to < 0 || to === cards.length },
    );
  return h(
    "li.card",
    h(
      "div.stack",
      { role: "group", "aria-label": `Card ${index + 1}` },
      at(
        "sentence",
        "Sentence",
        h("textarea.sentence", {
          rows: 1,
          placeholder: "Hold any invoice above the limit.",
          ...bound("sentence"),
        }),
      ),
      at("require", "Require", codeBox({ placeholder: "A condition that must hold", ...bound("require") })),
      h(
        "div.fields",
        at("when", "Only when", codeBox({ placeholder: "Always", ...bound("when") })),
        at(
          "on_fail",
          "If it does not hold",
          select(Object.entries(ON_FAIL), { ...bound("on_fail"), value: card.on_fail ?? "fail" }),
        ),
        at("id", "Id", input("id", bound("id"))),
      ),
      h(
        "div.spread",
        choice(
          "checkbox",
          { checked: card.paused, onchange: (event) => set("paused", event.target.checked) },
          "Paused",
        ),
        h(
          "div.row",
          move("Move up", "up", index - 1),
          move("Move down", "down", index + 1),
          button("Remove card", () => restructure(() => cards.splice(index, 1)), {
            icon: "trash",
            bare: true,
          }),
        ),
      ),
    ),
  );
}

function cardsPanel(content, form) {
  const cards = content.logic?.cards ?? [];
  const add = () =>
    form.restructure(() => {
      let number = cards.length + 1;
      while (cards.some(({ id }) => id === `card-${number}`)) number++;
      (content.logic ??= {}).cards = [...cards, { id: `card-${number}` }];
    }, `logic.cards[${cards.length}].sentence`);
  return panel(
    { title: "Cards", actions: button("Add card", add, { icon: "plus" }) },
    cards.length
      ? h(
          "ol.cards",
          cards.map((card, index) => cardFields(card, index, { ...form, cards })),
        )
      : empty("No cards yet", "Add one: a sentence for people, and a condition such as input.amount <= 500."),
  );
}

function namedPanel(content, { key, title, noun, json, blank }, { fields, changed, restructure, typos }) {
  const values = content.logic?.[key] ?? {};
  const row = ([name, value]) => {
    const path = `logic.${key}.${name}`;
    const oninput = ({ target }) => {
      typos.delete(path);
      try {
        values[name] = json ? parse(target.value) : target.value;
      } catch {
        typos.set(path, {
          path,
          typed: target.value,
          message: "Write a number such as 1200.50, text in double quotes, or other JSON.",
        });
      }
      changed();
    };
    const control = codeBox({
      value: typos.get(path)?.typed ?? (json ? JSON.stringify(value) : value),
      oninput,
    });
    const drop = () =>
      restructure(() => {
        delete values[name];
        typos.delete(path);
      });
    return h(
      "div.named",
      fields.add(path, field(name, control), control),
      button(`Remove ${name}`, drop, { icon: "trash", bare: true }),
    );
  };
  const add = () =>
    ask({
      title: `New ${noun}`,
      body: field(
        "Name",
        input("name", { required: true, pattern: "[A-Za-z][A-Za-z0-9_]*" }),
        "Letters, digits and underscores.",
      ),
      verb: "Add",
      act: (given) =>
        restructure(() => ((content.logic ??= {})[key] = { [given.get("name")]: blank, ...values })),
    });
  const rows = Object.entries(values).map(row);
  return panel(
    { title, actions: button(`Add ${noun}`, add, { icon: "plus", bare: true }) },
    rows.length > 0 && padded(rows),
  );
}

export function cardsForm({ content }, changed) {
  const element = h("div.columns");
  const fields = locatedFields();
  const typos = new Map();
  const form = { fields, changed, restructure, typos };

  function draw() {
    fields.clear();
    fill(
      element,
      cardsPanel(content, form),
      h(
        "div.stack",
        NAMED.map((kind) => namedPanel(content, kind, form)),
      ),
    );
  }

  function restructure(change, focusAt) {
    change();
    draw();
    changed();
    if (focusAt) fields.reveal({ path: focusAt });
  }

  draw();
  return { element, unreadable: () => [...typos.values()], mark: fields.mark, reveal: fields.reveal };
}
