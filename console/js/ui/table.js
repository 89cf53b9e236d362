import { get } from "../api/client.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { count } from "./format.js";
import { load } from "./states.js";

const PAGE = 25;

/** A column is `[heading, cell(row), class?]`; one that is false is left out. */
export function table(label, columns, rows) {
  const shown = columns.filter(Boolean);
  const heading = ([text, , kind]) =>
    h("th", { scope: "col", class: kind }, kind === "actions" ? h("span.unseen", text) : text);
  const datum = ([text, cell, kind], row) =>
    h("td", { class: kind, "data-heading": typeof text === "string" && text }, cell(row));
  return h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      { "aria-label": label },
      h("thead", h("tr", shown.map(heading))),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            shown.map((column) => datum(column, row)),
          ),
        ),
      ),
    ),
  );
}

/** One page at a time. `fetchPage(position)` gives `{items, next, total?}`; the first position is undefined. */
export function paged(fetchPage, draw, whenEmpty) {
  const trail = [{ before: 0 }];
  const turn = (label, step, disabled) =>
    button(
      label,
      async () => {
        step();
        await place.reload();
        const enabled = [...place.querySelectorAll(".pager button:enabled")];
        (enabled.find((each) => each.textContent === label) ?? enabled[0])?.focus();
      },
      { disabled },
    );
  const place = load(async () => {
    const { position, before } = trail.at(-1);
    const { items, next, total } = await fetchPage(position);
    const first = trail.length === 1;
    if (!items.length && first && !next) return whenEmpty;
    const span = `${count(before + 1)}–${count(before + items.length)}${total ? ` of ${count(total)}` : ""}`;
    return h(
      "div",
      draw(items),
      (next || !first) &&
        h(
          "div.pager",
          h("span.muted", items.length > 0 && span),
          turn("Previous", () => trail.pop(), first),
          turn("Next", () => trail.push({ position: next, before: before + items.length }), !next),
        ),
    );
  });
  return place;
}

export const byCursor = (address, query) => async (cursor) => {
  const { data, pagination } = await get(address, { ...query, limit: PAGE, cursor });
  return { items: data, next: pagination.next_cursor };
};

export const byOffset =
  (address, key, query) =>
  async (offset = 0) => {
    const { [key]: items, total } = await get(address, { ...query, limit: PAGE, offset });
    return { items, total, next: offset + PAGE < total && offset + PAGE };
  };

export const inMemory =
  (all, size = PAGE) =>
  (offset = 0) => ({
    items: all.slice(offset, offset + size),
    total: all.length,
    next: offset + size < all.length && offset + size,
  });
