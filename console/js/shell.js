import { path } from "./address.js";
import { get } from "./api/client.js";
import { signOut } from "./api/oidc.js";
import { ROLES, session } from "./api/session.js";
import { button, select } from "./ui/controls.js";
import { fill, h } from "./ui/dom.js";
import { count } from "./ui/format.js";
import { icon } from "./ui/icons.js";

function workspacePicker({ workspaces, workspace_id }) {
  if (workspaces.length === 1) return h("div.workspace", workspaces[0].name);
  const onchange = (event) => {
    session.workspace = event.target.value;
    location.assign(location.pathname);
  };
  const options = workspaces.map(({ id, name }) => [id, name]);
  return select(options, { "aria-label": "Workspace", value: workspace_id, onchange });
}

function themeSwitch() {
  const page = document.documentElement;
  if (localStorage["decisis.theme"]) page.dataset.theme = localStorage["decisis.theme"];
  const flip = () => {
    const dark = getComputedStyle(page).colorScheme === "dark";
    localStorage["decisis.theme"] = page.dataset.theme = dark ? "light" : "dark";
  };
  return button("Switch light and dark", flip, { icon: "theme", bare: true });
}

function pinLinks(apps, place) {
  const pinned = apps.filter((app) => app.nav_pinned);
  const link = (app) =>
    h(
      "a",
      { href: path`#/apps/${app.id}`, "aria-current": place.rest[0] === app.id && "true" },
      icon("pin"),
      h("span.clip", app.display_name),
    );
  return pinned.length ? [h("div.eyebrow", "Pinned"), pinned.map(link)] : [];
}

/** The frame around every screen. `update` marks the place and reloads the pins and the count of reviews. */
export function shell() {
  const { me } = session;
  const main = h("main", { tabindex: -1 });
  const waiting = h("span.tally");
  const pins = h("nav.pins", { "aria-label": "Pinned apps" });
  const links = {
    apps: h("a", { href: "#/apps" }, icon("apps"), "Apps"),
    reviews: h("a", { href: "#/reviews" }, icon("inbox"), "Reviews", waiting),
    settings: h("a", { href: "#/settings" }, icon("settings"), "Settings"),
  };
  const element = h(
    "div.shell",
    h("button.button.skip", { onclick: () => main.focus() }, "Skip to content"),
    h(
      "header.sidebar",
      h(
        "div.brand",
        h("img", { src: "mark.svg", alt: "" }),
        h("div", h("strong", "Decisis"), workspacePicker(me)),
      ),
      h("nav.sections", { "aria-label": "Sections" }, Object.values(links)),
      pins,
      h(
        "div.account",
        h(
          "div.who",
          h("div.clip", { title: me.label }, me.label),
          h("div.muted", ROLES[me.role] ?? "API key"),
        ),
        themeSwitch(),
        button("Sign out", signOut, { icon: "leave", bare: true }),
      ),
    ),
    main,
  );

  // A failure here costs only a count or the pins; the screen beside them reports its own.
  const recount = () =>
    get("/v1/reviews", { status: "open", limit: 1 }).then(
      ({ total }) => fill(waiting, total > 0 && count(total)),
      () => fill(waiting),
    );
  addEventListener("decisis:reviewed", recount);

  function update(place) {
    const current = place.section === "runs" ? "apps" : place.section;
    for (const [name, link] of Object.entries(links)) link.ariaCurrent = name === current ? "page" : null;
    get("/v1/apps").then(
      ({ apps }) => fill(pins, pinLinks(apps, place)),
      () => fill(pins),
    );
    recount();
  }
  return { element, main, update };
}
