import { fill, h, newId } from "./dom.js";
import { icon } from "./icons.js";
import { problem } from "./states.js";
import { toast } from "./toast.js";

/** One act at a time. `aria-busy` rather than `disabled`, which would drop the keyboard's focus. */
async function whileBusy(element, act, report) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await act();
  } catch (error) {
    report(error);
  } finally {
    element.ariaBusy = null;
  }
}

/** `kind` is primary, danger or quiet. A `bare` button shows its icon alone. `name` is for screen readers. */
export function button(label, act, { kind, icon: shape, bare, name, disabled } = {}) {
  const onclick = () => whileBusy(element, act, (error) => toast(error.message, "bad"));
  const classes = ["button.button", kind, bare && "quiet.bare"].filter(Boolean).join(".");
  const element = h(
    classes,
    { type: "button", onclick, disabled, title: bare && label, "aria-label": bare ? label : name },
    shape && icon(shape),
    !bare && label,
  );
  return element;
}

export const submit = (label, kind = "primary") => h(`button.button.${kind}`, { type: "submit" }, label);

/** A form that shows a refusal above its last child and keeps what was typed. */
export function form(selector, act, ...children) {
  const trouble = h("div.trouble");
  const onsubmit = (event) => {
    event.preventDefault();
    fill(trouble);
    whileBusy(
      element,
      () => act(new FormData(element)),
      (error) => fill(trouble, problem(error)),
    );
  };
  const element = h(`form.${selector}`, { onsubmit }, children.slice(0, -1), trouble, children.at(-1));
  return element;
}

export function field(label, control, hint) {
  control.id ||= newId();
  const help = hint && h("p.hint", { id: newId() }, hint);
  if (help) control.setAttribute("aria-describedby", help.id);
  return h("div.field", h("label", { for: control.id }, label), control, help);
}

export const input = (name, attributes) => h("input", { name, autocomplete: "off", ...attributes });

/** `options` are pairs of a value and its label. */
export const select = (options, attributes = {}) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value: String(value) }, label)),
  );

export const choice = (type, attributes, ...label) =>
  h("label.choice", h("input", { type, ...attributes }), label);

export const group = (legend, ...choices) => h("fieldset", h("legend", legend), h("div.choices", choices));

export function segments(label, options, current, choose) {
  const element = h(
    "div.segments",
    { role: "group", "aria-label": label },
    options.map(([value, text]) => {
      const onclick = (event) => {
        if (choose(value) === false) return;
        for (const each of element.children) each.ariaPressed = String(each === event.currentTarget);
      };
      return h("button", { type: "button", "aria-pressed": String(value === current), onclick }, text);
    }),
  );
  return element;
}
