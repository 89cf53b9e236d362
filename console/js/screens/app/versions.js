import { refresh } from "../../address.js";
import { post } from "../../api/client.js";
import { may } from "../../api/session.js";
import { badge } from "../../ui/badges.js";
import { button } from "../../ui/controls.js";
import { ask, drawer } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { hash, moment, shown } from "../../ui/format.js";
import { panel } from "../../ui/layout.js";
import { empty, load } from "../../ui/states.js";
import { byCursor, paged, table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { changesBetween } from "./changes.js";
import { contentView } from "./rules.js";

async function activate(app, version, verb) {
  ask({
    title: `${verb} version ${version}?`,
    body: [
      h("p", `It replaces version ${app.version} for every new run. Past runs stay as they are.`),
      await changesBetween(app, app.version, version),
    ],
    verb: "Make it active",
    act: async () => {
      await post(`${app.api}/versions/${version}/activate`);
      toast(`Version ${version} is active.`);
      refresh();
    },
  });
}

export function versionsTab(app) {
  const view = ({ version }) =>
    h(
      "button.link",
      {
        onclick: () =>
          drawer(
            `Version ${version}`,
            load(async () => contentView(await app.contentOf(version))),
          ),
      },
      `Version ${version}`,
    );
  const rollBack = ({ version, status }) => {
    const verb = version < app.version ? "Roll back to" : "Return to";
    return status === "superseded" && button(`${verb} ${version}`, () => activate(app, version, verb));
  };
  const draw = (versions) =>
    table(
      "Versions",
      [
        ["Version", view, "tight"],
        ["Status", ({ status }) => badge(status === "published" ? "active" : status)],
        ["Published", (each) => moment(each.published_at), "tight"],
        [
          "By",
          (each) => [
            shown(each.published_by),
            each.override_reason && h("p.hint", `Gate overridden: ${each.override_reason}`),
          ],
        ],
        ["Content hash", (each) => hash(each.content_hash)],
        may("configure") && ["Roll back", rollBack, "actions"],
      ],
      versions,
    );
  return panel(
    {},
    paged(
      byCursor(`${app.api}/versions`),
      draw,
      empty("No versions yet", "Saving the rules makes the first draft."),
    ),
  );
}
