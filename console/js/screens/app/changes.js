// What differs between two versions' content.

import { asText, isObject, sorted } from "../../api/json.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

function* differences(before, after, place) {
  if (isObject(before) && isObject(after)) {
    const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      yield* differences(own(before, key), own(after, key), [...place, key]);
    }
  } else if (sorted(before) !== sorted(after)) {
    yield { place: place.join(".").replace(/^logic\./, ""), before, after };
  }
}

/** Cards are matched by id, so that adding one does not show all later ones as changed. */
function comparable(content, other) {
  const cards = content.logic?.cards ?? [];
  const shared = cards.map(({ id }) => id).filter((id) => other.logic?.cards?.some((card) => card.id === id));
  const byId = Object.fromEntries(cards.map(({ id, ...card }) => [id, card]));
  return { ...content, logic: { ...content.logic, cards: byId, "order of cards": shared.join(", ") } };
}

function line({ place, before, after }) {
  const old = before !== undefined && h("del", asText(before));
  const fresh = after !== undefined && h("ins", asText(after));
  const between =
    old && fresh ? [icon("arrow"), h("span.unseen", "becomes")] : h("span.muted", old ? "removed" : "added");
  return h("li", h("code", place), old, between, fresh);
}

export async function changesBetween(app, baseline, candidate) {
  const [before, after] = await Promise.all([baseline, candidate].map(app.contentOf));
  const found = [...differences(comparable(before, after), comparable(after, before), [])];
  return found.length
    ? h("ul.changes", { "aria-label": "Changes" }, found.map(line))
    : h("p.muted", "The content is the same.");
}
