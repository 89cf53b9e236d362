import { appPage } from "./screens/app/page.js";
import { catalog } from "./screens/catalog.js";
import { inbox } from "./screens/reviews/inbox.js";
import { runPage } from "./screens/run/page.js";
import { settingsPage } from "./screens/settings/page.js";
import { fill, h } from "./ui/dom.js";
import { empty, refused } from "./ui/states.js";

let latest = 0;

function screenAt({ section, rest, query }) {
  if (section === "apps") return rest.length ? appPage(rest[0], rest[1], query) : catalog();
  if (section === "runs" && rest.length) return runPage(rest[0], rest[1], query);
  if (section === "reviews") return inbox(rest[0], query);
  if (section === "settings") return settingsPage(rest[0], query);
  return empty(
    "There is no such page",
    "Check the address.",
    h("a.button", { href: "#/apps" }, "Go to apps"),
  );
}

/** The old screen stays until the new one has its data. Of two that race, the later one is shown. */
export async function show(place, frame) {
  const turn = ++latest;
  frame.main.setAttribute("aria-busy", "true");
  frame.update(place);
  const screen = await Promise.resolve(screenAt(place)).catch(refused);
  if (turn !== latest) return;
  const fromTab = document.activeElement?.closest(".tabs");
  fill(frame.main, screen);
  frame.main.removeAttribute("aria-busy");
  document.title = [frame.main.querySelector("h1")?.textContent, "Decisis"].filter(Boolean).join(" · ");
  const tab = fromTab ? frame.main.querySelector(".tabs [aria-current]") : null;
  (tab ?? frame.main).focus({ preventScroll: true });
  scrollTo(0, 0);
}
