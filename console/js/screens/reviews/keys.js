// The inbox's keys. A letter only fills in the form; nothing is sent before Enter.

import { h } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";

export function keyLegend(mayResolve) {
  const keys = [
    [["J", "K"], "move"],
    ...(mayResolve
      ? [
          [["P", "F"], "pass, fail"],
          [["N"], "note"],
          [["Enter"], "resolve"],
        ]
      : []),
  ];
  return h(
    "ul.keys",
    { "aria-label": "Keys" },
    keys.map(([names, effect]) =>
      h(
        "li",
        names.map((name) => h("kbd", name)),
        effect,
      ),
    ),
  );
}

let listening;

/** A control inside `panes` takes a letter by naming it in `aria-keyshortcuts`. */
export function listenForKeys(panes, step) {
  listening?.abort();
  listening = new AbortController();
  addEventListener(
    "keydown",
    (event) => {
      if (!panes.isConnected || document.querySelector("dialog")) return;
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (key === "Enter" && (ctrlKey || metaKey)) return panes.querySelector("form")?.requestSubmit();
      if (key === "Escape") return panes.querySelector(".detail")?.focus({ preventScroll: true });
      if (ctrlKey || metaKey || altKey || !/^[a-z]$/i.test(key)) return;
      if (target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return;
      const by = { j: 1, k: -1 }[key.toLowerCase()];
      const control = panes.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
      if (by || control) event.preventDefault();
      if (by) step(by).catch((error) => toast(error.message, "bad"));
      control?.focus();
      control?.click();
    },
    { signal: listening.signal },
  );
}
