import { h } from "./dom.js";
import { icon } from "./icons.js";

const SECONDS = { good: 4, unsure: 12, bad: 12 };

export function toast(message, tone = "good") {
  const element = h(
    `div.toast.${tone}`,
    { onclick: () => element.remove() },
    icon(tone === "good" ? "check" : "alert"),
    message,
  );
  const place = document.getElementById("toasts");
  // Opened afresh, so that it lies above any dialog.
  place.togglePopover(false);
  place.togglePopover(true);
  place.replaceChildren(element);
  setTimeout(() => element.remove(), SECONDS[tone] * 1000);
}
