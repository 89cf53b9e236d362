import { path, refresh } from "../../address.js";
import { get, patch, post } from "../../api/client.js";
import { badge, tag } from "../../ui/badges.js";
import { button, choice, field, group, input } from "../../ui/controls.js";
import { ask, drawer, revealOnce } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { count, moment, shown } from "../../ui/format.js";
import { panel } from "../../ui/layout.js";
import { empty } from "../../ui/states.js";
import { byCursor, paged, table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { removal } from "./removal.js";

const addressOf = (hook) => path`/v1/webhooks/${hook.id}`;

async function edit(hook) {
  const offered = (await get("/v1/webhooks/events")).data.map(({ event }) => event);
  const box = (event) =>
    choice("checkbox", { name: "events", value: event, checked: hook?.events.includes(event) }, event);
  ask({
    title: hook ? "Edit webhook" : "New webhook",
    body: [
      field("URL", input("url", { type: "url", required: true, placeholder: "https://", value: hook?.url })),
      group("Events", h("div.grid", [...new Set([...offered, ...(hook?.events ?? [])])].map(box))),
      choice("checkbox", { name: "is_active", checked: hook?.is_active ?? true }, "Send events to it"),
    ],
    verb: "Save",
    act: async (values) => {
      const wanted = {
        url: values.get("url"),
        events: values.getAll("events"),
        is_active: values.has("is_active"),
      };
      const { secret } = await (hook ? patch(addressOf(hook), wanted) : post("/v1/webhooks", wanted));
      refresh();
      if (secret) revealOnce("The webhook's secret", { "Signing secret": secret });
    },
  });
}

const ATTEMPTS = [
  ["Attempt", (each) => each.attempt],
  ["At", (each) => moment(each.at), "tight"],
  ["Answer", (each) => shown(each.error ?? each.status_code)],
  [
    "Took",
    (each) => (typeof each.duration_ms === "number" ? `${count(each.duration_ms)} ms` : "—"),
    "number",
  ],
];

function deliveries(hook) {
  const address = `${addressOf(hook)}/deliveries`;
  const replay = (delivery) => async () => {
    await post(address + path`/${delivery.id}/replay`);
    toast("It will be sent again.");
    await list.reload();
  };
  const item = (delivery) =>
    panel(
      {
        title: delivery.event_type,
        about:
          delivery.status === "pending" && delivery.next_attempt_at
            ? ["Next attempt ", moment(delivery.next_attempt_at)]
            : moment(delivery.created_at),
        actions: [
          badge(delivery.status, delivery.status === "dead" ? "Given up" : undefined),
          delivery.status !== "pending" && button("Send again", replay(delivery)),
        ],
      },
      delivery.attempts.length > 0 && table("Attempts", ATTEMPTS, delivery.attempts),
    );
  const list = paged(
    byCursor(address),
    (items) => h("div.stack", items.map(item)),
    empty("Nothing sent yet", "Each event shows here with every attempt."),
  );
  drawer("Deliveries", h("div.spread", h("code", hook.url), button("Refresh", list.reload)), list);
}

const COLUMNS = [
  ["URL", (hook) => h("code", hook.url)],
  ["Events", (hook) => h("div.row", hook.events.map(tag))],
  ["Status", (hook) => badge(hook.is_active ? "active" : "paused")],
  [
    "Actions",
    (hook) => [
      button("Deliveries", () => deliveries(hook), { kind: "quiet" }),
      button("Edit", () => edit(hook), { kind: "quiet" }),
      removal("Delete", "this webhook", `Nothing more is sent to ${hook.url}.`, addressOf(hook)),
    ],
    "actions",
  ],
];

export const webhooksTab = () =>
  panel(
    {
      title: "Webhooks",
      about: "Signed events, retried until they arrive.",
      actions: button("New webhook", () => edit(), { kind: "primary", icon: "plus" }),
    },
    paged(
      byCursor("/v1/webhooks"),
      (hooks) => table("Webhooks", COLUMNS, hooks),
      empty("No webhooks", "Add one to hear of runs, acts and reviews as they happen."),
    ),
  );
