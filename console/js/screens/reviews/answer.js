// The form that answers a review, made from its `input_contract`.

import { path } from "../../address.js";
import { post } from "../../api/client.js";
import { asText, isObject, parseNamed, parseNumber, sorted } from "../../api/json.js";
import { button, choice, field, form, group, input, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { words } from "../../ui/format.js";
import { toast } from "../../ui/toast.js";

const SHORTCUTS = new Map([
  ["passed", "P"],
  ["failed", "F"],
]);

// An entry has an `element`, `read()`, which is undefined when nothing is given, and `write(value)`.

function oneOf(name, label, options, required) {
  const text = (value) =>
    typeof value === "boolean" ? (value ? "Yes" : "No") : words(asText(value) || "(empty)");
  const element = group(
    label,
    options.map((value) =>
      choice(
        "radio",
        { name: `value.${name}`, required, "aria-keyshortcuts": SHORTCUTS.get(value) },
        text(value),
      ),
    ),
  );
  element.classList.add("boxed");
  const radios = [...element.querySelectorAll("input")];
  return {
    element,
    read: () => options[radios.findIndex((radio) => radio.checked)],
    write: (value) =>
      radios.forEach((radio, index) => (radio.checked = sorted(options[index]) === sorted(value))),
  };
}

function typed(label, control, hint, fromText, toText) {
  return {
    element: field(label, control, hint),
    read: () => (control.value.trim() ? fromText(control.value, label) : undefined),
    write: (value) => (control.value = value === undefined ? "" : toText(value)),
  };
}

const asJson = (label, required, hint) =>
  typed(label, h("textarea.code", { required, spellcheck: "false" }), hint, parseNamed, JSON.stringify);

function entryFor(name, schema, required) {
  const label = (schema.title ?? words(name || "value")) + (required ? "" : " (optional)");
  if (schema.enum || schema.type === "boolean")
    return oneOf(name, label, schema.enum ?? [true, false], required);
  if (["number", "integer"].includes(schema.type)) {
    return typed(
      label,
      input(null, { required, inputmode: "decimal" }),
      schema.description,
      parseNumber,
      asText,
    );
  }
  if (schema.type !== "string") return asJson(label, required, schema.description ?? "As JSON.");
  const box = h("textarea", { required, rows: 1, "aria-keyshortcuts": name === "note" && "N" });
  return typed(label, box, schema.description, String, asText);
}

function entryForAll(contract) {
  const { properties, required = [] } = contract;
  if (!isObject(properties) || required.some((name) => !Object.hasOwn(properties, name))) {
    return asJson("Answer", true, `As JSON that fits ${JSON.stringify(contract)}`);
  }
  const entries = Object.entries(properties)
    .sort(([a], [b]) => required.includes(b) - required.includes(a))
    .map(([name, schema]) => [name, entryFor(name, schema, required.includes(name))]);
  return {
    element: entries.map(([, entry]) => entry.element),
    read: () =>
      Object.fromEntries(
        entries.map(([name, entry]) => [name, entry.read()]).filter(([, value]) => value !== undefined),
      ),
    write: (values) => entries.forEach(([name, entry]) => entry.write(values[name])),
  };
}

/** A note explains an answer and is no part of it. */
function verdictOn(proposal, values) {
  const substance = ({ note, ...rest }) => sorted(rest);
  return substance(proposal.values) === substance(values) ? "accepted" : "corrected";
}

export function answerForm(review, settled, otherActions) {
  const { proposal } = review;
  const answer = entryForAll(review.input_contract);
  const resolve = async (given) => {
    const values = answer.read();
    const feedback = {
      generalize: given.has("generalize"),
      ...(proposal && { proposal_verdict: verdictOn(proposal, values) }),
    };
    await post(path`/v1/reviews/${review.id}/resolve`, { values, feedback });
    toast(`${review.subject_key ?? "The review"} is resolved.`);
    await settled();
  };
  const send = submit("Resolve");
  const adopt =
    proposal &&
    button(["Use the proposal", h("kbd", { "aria-hidden": "true" }, "A")], () => {
      answer.write(proposal.values);
      send.focus();
    });
  adopt?.setAttribute("aria-keyshortcuts", "A");
  return form(
    "stack",
    resolve,
    answer.element,
    review.origin === "run" && choice("checkbox", { name: "generalize" }, "Suggest a rule from this answer"),
    h("div.spread", h("div.row", send, adopt), h("div.row", otherActions)),
  );
}
