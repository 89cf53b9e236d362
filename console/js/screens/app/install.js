// A hosted app: what its manifest asks for, and the owner's approval of it.

import { refresh } from "../../address.js";
import { get, getAll, post } from "../../api/client.js";
import { asText } from "../../api/json.js";
import { may } from "../../api/session.js";
import { badge } from "../../ui/badges.js";
import { button, field, select } from "../../ui/controls.js";
import { ask, revealOnce } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { moment, words } from "../../ui/format.js";
import { facts, padded, panel } from "../../ui/layout.js";
import { empty, notice, warnings } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { throughGate } from "./publish.js";

function rightsView(rights) {
  const held = Object.entries(rights)
    .map(([name, value]) => [name, [value ?? []].flat()])
    .filter(([, values]) => values.length);
  const line = (value) => h("div", h("code", value.slot ? `${value.slot} (${value.kind})` : asText(value)));
  return held.length
    ? facts(held.map(([name, values]) => [words(name), values.map(line)]))
    : h("p.muted", "Nothing.");
}

async function change(app, verb, body) {
  const {
    service_key,
    signing_secret,
    warnings: cautions = [],
  } = await post(`${app.api}/install/${verb}`, body);
  const secrets = Object.entries({ "Service key": service_key, "Signing secret": signing_secret }).filter(
    ([, secret]) => secret,
  );
  refresh();
  if (cautions.length) toast(cautions.join(" "), "unsure");
  if (secrets.length) revealOnce("For the app's publisher", Object.fromEntries(secrets));
}

async function bind(app, slots) {
  const sources = await getAll("/v1/apps/pickable-resources");
  const picker = ({ slot, kind, description, source }) =>
    field(
      slot,
      select(
        [
          ["", "Not bound"],
          ...sources.filter((each) => each.kind === kind).map((each) => [each.id, each.name]),
        ],
        { name: slot, value: source?.id },
      ),
      description,
    );
  ask({
    title: "Bind the slots",
    body: slots.map(picker),
    verb: "Save",
    act: (values) =>
      post(`${app.api}/install`, {
        bindings: Object.fromEntries([...values].map(([slot, id]) => [slot, id || null])),
      }).then(refresh),
  });
}

/** The approval names what was shown, so a manifest that changes meanwhile is not approved unseen. */
function request(app, { slots }, { version, content_hash, bindings, added, unbound }) {
  const approve = () =>
    throughGate((override) => change(app, "approve", { version, content_hash, bindings, ...override }));
  const actions = may("owner") && [
    slots.length > 0 && button("Bind slots", () => bind(app, slots)),
    button("Approve", approve, { kind: "primary", disabled: unbound.length > 0 }),
  ];
  return panel(
    {
      title: `Version ${version} waits for approval`,
      about: "Approving grants what it asks, publishes it and enables the app.",
      actions,
    },
    padded(h("p.eyebrow", "It newly asks for"), rightsView(added)),
    slots.length > 0 &&
      padded(
        h("p.eyebrow", "Its slots read"),
        facts(slots.map(({ slot, source }) => [slot, source?.name ?? "Not bound yet"])),
      ),
  );
}

function standing(app, install) {
  const fetchNow = async () => {
    const { changed, version } = await post(`${app.api}/refresh`);
    toast(changed ? `Fetched as version ${version}.` : "The manifest has not changed.");
    refresh();
  };
  const suspend = () =>
    ask({
      title: "Suspend this install?",
      body: h("p", "Its runs, its service key and its events stop until you resume it."),
      verb: "Suspend",
      kind: "danger",
      act: () => change(app, "suspend"),
    });
  const actions = may("owner") && [
    button("Fetch now", fetchNow),
    install.status === "active" && button("Suspend", suspend),
    install.status === "suspended" && button("Resume", () => change(app, "resume")),
  ];
  return panel(
    { title: "Install", actions },
    padded(
      facts([
        ["Status", [badge(install.status), " ", install.suspended_reason]],
        ["Manifest", h("code", app.manifest_url)],
        ["Fetched", moment(install.fetched_at)],
        install.approved_by && ["Approved", [install.approved_by, ", ", moment(install.approved_at)]],
      ]),
      warnings(install.fetch_error ? [install.fetch_error.message] : []),
    ),
    install.approved_by && padded(h("p.eyebrow", "It may use"), rightsView(install.approved)),
  );
}

export async function installTab(app) {
  const address = `${app.api}/install`;
  const install = await get(address).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  if (!install) {
    const start =
      may("configure") && button("Begin the install", () => post(address).then(refresh), { kind: "primary" });
    return panel(
      {},
      empty(
        "Not installed",
        "A hosted app has no rights until an owner has approved what its manifest asks.",
        start,
      ),
    );
  }
  const asked = await get(`${address}/diff`);
  const waiting = asked.needs_approval || asked.version !== install.active_version;
  return [
    notice("busy", "This app's rules come from its publisher's manifest, so they cannot be edited here."),
    waiting && request(app, install, asked),
    standing(app, install),
  ];
}
