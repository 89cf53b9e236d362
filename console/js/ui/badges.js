// Every state has a word and a shape as well as a colour.

import { h } from "./dom.js";
import { words } from "./format.js";
import { icon } from "./icons.js";

const LOOKS = [
  [
    "good",
    "check",
    ["passed", "completed", "enabled", "active", "resolved", "delivered", "published", "promoted"],
  ],
  ["bad", "cross", ["failed", "dead"]],
  ["unsure", "question", ["indeterminate"]],
  [
    "busy",
    "clock",
    [
      "queued",
      "running",
      "awaiting_decision",
      "pending",
      "pending_approval",
      "open",
      "assigned",
      "invited",
      "fetched",
    ],
  ],
  ["busy", "edit", ["draft"]],
];

function look(state) {
  const [tone, shape] = LOOKS.find(([, , states]) => states.includes(state)) ?? ["plain", "dash"];
  return { tone, shape };
}

export function badge(state, label = words(state)) {
  const { tone, shape } = look(state);
  return h(`span.badge.${tone}`, icon(shape), label);
}

/** A badge without room for its word. */
export function mark(state) {
  const { tone, shape } = look(state);
  return h(
    `span.mark.${tone}`,
    { role: "img", "aria-label": words(state), title: words(state) },
    icon(shape),
  );
}

export const tag = (text) => h("span.tag", text);
