import { h } from "./dom.js";
import { count, part } from "./format.js";
import { icon } from "./icons.js";

export function pageHead({ back, title, beside, about, actions }) {
  return h(
    "header.page-head",
    back && h("a.back", { href: back.href }, icon("back"), h("span.clip", back.label)),
    h(
      "div.spread",
      h("div", h("div.row", h("h1", title), h("div.row", beside)), about && h("p.muted", about)),
      h("div.row", actions),
    ),
  );
}

/** `offered` maps a name to `{label, view}`; those that are false are not offered. */
export function tabbed(base, offered, wanted) {
  const tabs = Object.entries(offered).filter(([, tab]) => tab);
  const [current, { view }] = tabs.find(([name]) => name === wanted) ?? tabs[0];
  const link = ([name, { label }]) =>
    h("a", { href: `${base}/${name}`, "aria-current": name === current && "page" }, label);
  return [h("nav.tabs", { "aria-label": "Pages" }, tabs.map(link)), view()];
}

export function panel({ title, about, actions }, ...content) {
  const head =
    title &&
    h("header.spread", h("div", h("h2", title), about && h("p.muted", about)), h("div.row", actions));
  return h("section.panel", { role: title && "group", "aria-label": title }, head, content);
}

export const padded = (...content) => h("div.padded.stack", content);

/** Pairs of a name and a value; those that are false are left out. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );

export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );

export function outcomeBar({ passed, failed, indeterminate = 0 }, all = passed + failed + indeterminate) {
  const parts = [
    ["good", passed, "passed"],
    ["unsure", indeterminate, "indeterminate"],
    ["bad", failed, "failed"],
  ].filter(([, some]) => some > 0);
  const label = parts.map(([, some, word]) => `${count(some)} ${word}`).join(", ") || "None";
  return h(
    "div.bar",
    { role: "img", "aria-label": label, title: label },
    parts.map(([tone, some]) => h(`i.${tone}`, { style: part(some, all) })),
  );
}
