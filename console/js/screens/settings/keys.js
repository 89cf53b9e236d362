import { path, refresh } from "../../address.js";
import { post } from "../../api/client.js";
import { badge } from "../../ui/badges.js";
import { button, choice, field, group, input } from "../../ui/controls.js";
import { ask, revealOnce } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { moment } from "../../ui/format.js";
import { panel } from "../../ui/layout.js";
import { empty } from "../../ui/states.js";
import { byCursor, paged, table } from "../../ui/table.js";
import { removal } from "./removal.js";

const KEYS = "/v1/account/keys";

const create = () =>
  ask({
    title: "New key",
    body: [
      field("Name", input("name", { required: true }), "The program that will hold it."),
      group(
        "Scopes",
        choice("checkbox", { name: "scopes", value: "read", checked: true }, "Read"),
        choice("checkbox", { name: "scopes", value: "write" }, "Write"),
      ),
      h("p.hint", "A key with no scope reaches only the apps that you grant it."),
      field("Expires (optional)", input("expires", { type: "datetime-local" })),
    ],
    verb: "Create key",
    act: async (values) => {
      const expires_at = values.get("expires") ? new Date(values.get("expires")).toISOString() : null;
      const { key } = await post(KEYS, {
        name: values.get("name"),
        scopes: values.getAll("scopes"),
        expires_at,
      });
      refresh();
      revealOnce("Your new key", { Key: key });
    },
  });

const COLUMNS = [
  ["Name", (key) => key.name],
  ["Key", (key) => h("code", key.masked_prefix), "tight"],
  ["Access", (key) => [...key.scopes, ...(key.strict ? ["app grants"] : [])].join(", ") || "None yet"],
  ["Status", (key) => badge(key.status)],
  ["Expires", (key) => (key.expires_at ? moment(key.expires_at) : "Never"), "tight"],
  [
    "Actions",
    (key) =>
      key.status === "active" &&
      removal(
        "Revoke",
        key.name,
        "Every program that holds this key is refused from now on.",
        KEYS + path`/${key.id}`,
      ),
    "actions",
  ],
];

export const keysTab = () =>
  panel(
    {
      title: "API keys",
      about: "For programs and agents.",
      actions: button("New key", create, { kind: "primary", icon: "plus" }),
    },
    paged(
      byCursor(KEYS),
      (keys) => table("Keys", COLUMNS, keys),
      empty("No keys", "Make one for each program that calls the API."),
    ),
  );
