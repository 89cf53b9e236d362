import { path } from "../../address.js";
import { get } from "../../api/client.js";
import { pretty } from "../../api/json.js";
import { h } from "../../ui/dom.js";
import { hash, moment } from "../../ui/format.js";
import { panel } from "../../ui/layout.js";
import { paged } from "../../ui/table.js";

const entry = ({ seq, type, at, actor, data, hash: own, previous_hash: previous }) =>
  h(
    "li",
    h("span.seq", seq),
    h(
      "div",
      h("div.spread", h("strong", type), h("span.muted", moment(at))),
      h("p.muted", `${actor.label} · `, hash(own), previous && [" follows ", hash(previous)]),
      Object.keys(data).length > 0 && h("details", h("summary", "Data"), h("pre", pretty(data))),
    ),
  );

export function journalTab(run) {
  const fetchPage = async (cursor) => {
    const { events, next } = await get(path`/v1/runs/${run.id}/events`, { limit: 50, cursor });
    return { items: events, next };
  };
  return panel(
    { title: "Journal", about: "Each entry holds the hash of the one before it." },
    paged(fetchPage, (events) => h("ol.journal", events.map(entry))),
  );
}
