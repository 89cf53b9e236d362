// Loading, empty and refused.

import { refresh } from "../address.js";
import { roleFor } from "../api/session.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

const ADVICE = {
  403: "Ask an owner of the workspace for the role or the grant.",
  404: "It may have been deleted, or belong to another workspace.",
};

export const empty = (title, advice, action) => h("div.empty", h("h2", title), h("p", advice), action);

export const needsRole = (tier, what) =>
  empty(`${what} needs the ${roleFor(tier)} role`, "Ask an owner of the workspace to change your role.");

export function notice(tone, ...content) {
  const shape = { good: "check", busy: "info" }[tone] ?? "alert";
  return h(`div.notice.${tone}`, { role: tone === "bad" && "alert" }, icon(shape), h("div", content));
}

export const warnings = (texts = []) =>
  texts.length > 0 &&
  notice(
    "unsure",
    texts.map((text) => h("p", text)),
  );

export function problem(error) {
  const trace = error.status >= 500 && error.requestId && h("p", "Request ", h("code", error.requestId));
  return notice("bad", h("p", error.message), trace);
}

export function refused(error, retry = refresh) {
  const title =
    { 403: "You do not have access to this", 404: "Not found" }[error.status] ?? "This could not be loaded";
  const advice = ADVICE[error.status];
  return h(
    "div.empty",
    { role: "alert" },
    h("h2", title),
    h("p", error.message),
    advice && h("p", advice),
    !advice && h("button.button", { onclick: () => retry() }, "Try again"),
  );
}

export const loading = () =>
  h("div.loading", { role: "status", "aria-label": "Loading" }, h("i"), h("i"), h("i"));

/** A place that shows what `produce` resolves to. `reload` produces it again; a late answer is dropped. */
export function load(produce) {
  const place = h("div.stack", loading());
  let latest = 0;
  place.reload = async () => {
    const turn = ++latest;
    place.setAttribute("aria-busy", "true");
    const content = await (async () => produce())().catch((error) => refused(error, place.reload));
    if (turn !== latest) return;
    fill(place, content).removeAttribute("aria-busy");
  };
  place.reload();
  return place;
}
