import { h } from "./dom.js";
import { icon } from "./icons.js";

const SECONDS = { good: 4, bad: 12 };

export function toast(message, tone = "good") {
  const element = h(`div.toast.${tone}`, { onclick: () => element.remove() },
    icon(tone === "good" ? "check" : "alert"), message);
  document.getElementById("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), SECONDS[tone] * 1000);
}
