// Puts each error under the field that its path names, with a pointer at its line and column.

import { fill, h, newId } from "../../../ui/dom.js";

/** The server counts columns in code points, and a text box in UTF-16 units. */
function split(text, { line, column }) {
  const lines = text.split("\n");
  const letters = [...(lines[line - 1] ?? "")];
  const [before, at, after] = [
    letters.slice(0, column - 1),
    letters.slice(column - 1, column),
    letters.slice(column),
  ].map((some) => some.join(""));
  return { before, at, after, offset: [...lines.slice(0, line - 1), before].join("\n").length };
}

function explain(error, text) {
  if (!error.line) return h("p", error.message);
  const { before, at, after } = split(text, error);
  return [h("code", before, h("mark", at || " "), after), h("p", error.message)];
}

export function locatedFields() {
  const known = new Map();
  return {
    clear: () => known.clear(),

    add(path, field, control) {
      const slot = h("div.mistake", { id: newId() });
      control.setAttribute("aria-describedby", slot.id);
      field.append(slot);
      known.set(path, { control, slot });
      return field;
    },

    mark(errors) {
      for (const [path, { control, slot }] of known) {
        const own = errors.filter((error) => error.path === path);
        control.ariaInvalid = String(own.length > 0);
        fill(
          slot,
          own.map((error) => explain(error, control.value)),
        );
      }
    },

    reveal(error) {
      const control = known.get(error.path)?.control;
      control?.focus();
      control?.scrollIntoView({ block: "center" });
      if (!control || !error.line) return;
      const { offset, at } = split(control.value, error);
      control.setSelectionRange(offset, offset + at.length);
    },
  };
}
