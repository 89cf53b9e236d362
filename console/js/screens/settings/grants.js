import { go, path, refresh, withQuery } from "../../address.js";
import { get, getAll, post } from "../../api/client.js";
import { button, field, select } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { moment, words } from "../../ui/format.js";
import { panel } from "../../ui/layout.js";
import { empty } from "../../ui/states.js";
import { byCursor, paged, table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { removal } from "./removal.js";

const LEVELS = [
  ["read", "Read"],
  ["run", "Run: start runs and read them"],
  ["operate", "Operate: run and configure"],
  ["decide", "Decide: answer its decision tasks"],
];

async function grantKey(api) {
  const keys = await getAll("/v1/apps/pickable-clients");
  if (!keys.length) throw new Error("There is no key to grant. Make one under Keys.");
  ask({
    title: "Let a key call this app",
    body: [
      field(
        "Key",
        select(
          keys.map((key) => [key.id, `${key.name} (${key.masked_prefix})`]),
          { name: "key_id" },
        ),
        "From its first grant on, a key reaches only the apps that it is granted.",
      ),
      field("Level", select(LEVELS, { name: "level" })),
    ],
    verb: "Grant",
    act: async (values) => {
      const { warnings = [] } = await post(`${api}/clients`, Object.fromEntries(values));
      if (warnings.length) toast(warnings.join(" "), "unsure");
      refresh();
    },
  });
}

async function grantSource(api) {
  const sources = await getAll("/v1/apps/pickable-resources");
  if (!sources.length) throw new Error("This workspace has no source to grant yet.");
  ask({
    title: "Let this app read a source",
    body: field(
      "Source",
      select(
        sources.map((source, index) => [index, `${source.name} (${words(source.kind).toLowerCase()})`]),
        { name: "source" },
      ),
    ),
    verb: "Grant",
    act: (values) => {
      const { kind, id } = sources[values.get("source")];
      return post(`${api}/grants`, { kind, ref: id }).then(refresh);
    },
  });
}

function callers(api) {
  const draw = (grants) =>
    table(
      "Keys that may call the app",
      [
        ["Key", (grant) => [grant.key_name, " ", h("code.muted", grant.masked_prefix)]],
        ["Level", (grant) => words(grant.level)],
        ["Granted", (grant) => moment(grant.created_at), "tight"],
        [
          "Actions",
          (grant) =>
            removal(
              "Revoke",
              grant.key_name,
              "The key loses this level on this app.",
              api + path`/clients/${grant.id}`,
            ),
          "actions",
        ],
      ],
      grants,
    );
  return panel(
    { title: "Who may call it", actions: button("Grant a key", () => grantKey(api), { icon: "plus" }) },
    paged(
      byCursor(`${api}/clients`),
      draw,
      empty("No key is granted", "Keys that have no grants reach this app by their scopes."),
    ),
  );
}

function sources(api) {
  const draw = (grants) =>
    table(
      "Sources that the app may read",
      [
        ["Source", (grant) => grant.name],
        ["Kind", (grant) => words(grant.kind)],
        ["Granted", (grant) => moment(grant.created_at), "tight"],
        [
          "Actions",
          (grant) =>
            removal(
              "Revoke",
              grant.name,
              "Runs that rely on this grant will fail.",
              api + path`/grants/${grant.id}`,
            ),
          "actions",
        ],
      ],
      grants,
    );
  return panel(
    {
      title: "What it may read",
      actions: button("Grant a source", () => grantSource(api), { icon: "plus" }),
    },
    paged(
      byCursor(`${api}/grants`),
      draw,
      empty(
        "No source is granted",
        "A database always needs a grant. Other sources need one when the author may not read them.",
      ),
    ),
  );
}

export async function grantsTab(query) {
  const { apps } = await get("/v1/apps");
  if (!apps.length) return panel({}, empty("No apps yet", "Grants belong to an app. Create one first."));
  const { id } = apps.find((app) => app.id === query.app) ?? apps[0];
  const onchange = (event) => go(withQuery("#/settings/grants", { app: event.target.value }));
  const api = path`/v1/apps/${id}`;
  return [
    h(
      "div.filters",
      field(
        "App",
        select(
          apps.map((app) => [app.id, app.display_name]),
          { value: id, onchange },
        ),
      ),
    ),
    callers(api),
    sources(api),
  ];
}
