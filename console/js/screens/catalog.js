import { go, path, refresh } from "../address.js";
import { get, post } from "../api/client.js";
import { may } from "../api/session.js";
import { badge } from "../ui/badges.js";
import { button, field, input, select } from "../ui/controls.js";
import { ask } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { words } from "../ui/format.js";
import { pageHead } from "../ui/layout.js";
import { empty } from "../ui/states.js";
import { killSwitch } from "./app/switch.js";

const MODES = [
  ["rules", "Rules: cards decide"],
  ["assisted", "Assisted: cards decide, and reviews get a proposal"],
  ["external", "External: your own agent decides"],
];

function newApp() {
  const slug = input("slug", {
    required: true,
    minlength: 3,
    maxlength: 60,
    oninput: () => (slug.dataset.typed = "yes"),
  });
  const suggest = ({ target }) => {
    if (slug.dataset.typed) return;
    slug.value = (target.value.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 60);
  };
  ask({
    title: "New app",
    verb: "Create app",
    body: [
      field("Name", input("display_name", { required: true, oninput: suggest })),
      field("Slug", slug, "Lower-case letters, digits and hyphens. The first publish fixes it."),
      field("Mode", select(MODES, { name: "mode" })),
    ],
    act: async (values) => go(path`#/apps/${(await post("/v1/apps", Object.fromEntries(values))).id}/edit`),
  });
}

const hostedApp = () =>
  ask({
    title: "Add a hosted app",
    body: field(
      "Manifest URL",
      input("manifest_url", { type: "url", required: true, placeholder: "https://" }),
      "It gets no rights until you approve them.",
    ),
    verb: "Fetch it",
    act: async (values) => {
      const { id } = await post("/v1/apps/from-url", Object.fromEntries(values));
      await post(path`/v1/apps/${id}/install`);
      go(path`#/apps/${id}`);
    },
  });

function pin(app) {
  const verb = app.nav_pinned ? "unpin" : "pin";
  const act = () => post(path`/v1/apps/${app.id}/${verb}`).then(refresh);
  const control = button(`${words(verb)} ${app.display_name}`, act, { icon: "pin", bare: true });
  control.classList.toggle("pinned", app.nav_pinned);
  return control;
}

function tile(app) {
  const version = app.version ? `Version ${app.version}` : "Not published";
  return h(
    "li.panel.tile",
    h(
      "div.spread",
      h("h2", h("a", { href: path`#/apps/${app.id}` }, app.display_name)),
      may("operate") && pin(app),
    ),
    h("p.muted", app.description ?? app.slug),
    h(
      "footer.spread",
      h(
        "div.row",
        badge(app.enabled ? "enabled" : "disabled"),
        h("span.muted", `${version} · ${words(app.mode)}`),
      ),
      killSwitch(app, "quiet"),
    ),
  );
}

export async function catalog() {
  const { apps } = await get("/v1/apps");
  apps.sort((a, b) => b.nav_pinned - a.nav_pinned || a.display_name.localeCompare(b.display_name));
  const list = h("div");
  const draw = (search) => {
    const found = apps.filter((app) =>
      `${app.display_name} ${app.slug}`.toLowerCase().includes(search.trim().toLowerCase()),
    );
    fill(list, found.length ? h("ul.tiles", found.map(tile)) : empty("No app matches", "Try another word."));
  };
  draw("");
  const actions = [
    apps.length > 6 &&
      input("search", {
        type: "search",
        "aria-label": "Find an app",
        placeholder: "Find an app",
        oninput: (event) => draw(event.target.value),
      }),
    may("configure") && button("Add from URL", hostedApp),
    may("configure") && button("New app", newApp, { kind: "primary", icon: "plus" }),
  ];
  const advice = may("configure")
    ? "Choose New app, or send one with “decisis push”."
    : "An owner can create the first one.";
  return [
    pageHead({
      title: "Apps",
      about: "Each app makes one kind of decision, under versioned rules.",
      actions,
    }),
    apps.length ? list : h("div.panel", empty("No apps yet", advice)),
  ];
}
