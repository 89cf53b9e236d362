// The inbox's keys. A letter only fills in the form; nothing is sent before Enter.

import { useLayoutEffect } from "preact/hooks";
import { may } from "../../api/session";

const MOVING = { move: ["J", "K"] };
const ANSWERING = { "pass, fail": ["P", "F"], note: ["N"], resolve: ["Enter"] };

export const KeyLegend = () => (
  <ul class="keys" aria-label="Keys">
    {Object.entries({ ...MOVING, ...(may("operate") && ANSWERING) }).map(([effect, names]) => (
      <li key={effect}>
        {names.map((name) => (
          <kbd key={name}>{name}</kbd>
        ))}
        {effect}
      </li>
    ))}
  </ul>
);

/** A control in the pane takes a letter by naming it in `aria-keyshortcuts`. */
export function useKeys(pane: { current: HTMLElement | null }, step: (by: number) => unknown): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (document.querySelector("dialog[open]") || !(target instanceof Element)) return;
      if (key === "Enter" && (ctrlKey || metaKey)) {
        event.preventDefault();
        return pane.current?.querySelector("form")?.requestSubmit();
      }
      if (key === "Escape") return pane.current?.focus({ preventScroll: true });
      if (ctrlKey || metaKey || altKey || !/^[a-z]$/i.test(key)) return;
      if (target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return;
      const by = { j: 1, k: -1 }[key.toLowerCase()];
      const control = pane.current?.querySelector<HTMLElement>(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
      if (by || control) event.preventDefault();
      if (by) step(by);
      control?.focus();
      control?.click();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
