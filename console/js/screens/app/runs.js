import { path } from "../../address.js";
import { may } from "../../api/session.js";
import { badge, mark, tag } from "../../ui/badges.js";
import { h } from "../../ui/dom.js";
import { count, moment, shortId, words } from "../../ui/format.js";
import { panel } from "../../ui/layout.js";
import { empty } from "../../ui/states.js";
import { byOffset, paged, table } from "../../ui/table.js";
import { OUTCOMES } from "./acceptance.js";
import { dryRunPanel } from "./dry-run.js";

function result({ outcome, decision, summary }) {
  if (outcome) return h("div.row", badge(outcome), decision);
  return summary
    ? h(
        "div.tallies",
        OUTCOMES.map((each) => h("span.counted", mark(each), count(summary[each]))),
      )
    : "—";
}

const COLUMNS = [
  [
    "Run",
    (run) =>
      h(
        "div.row",
        h("a.mono", { href: path`#/runs/${run.id}` }, shortId(run.id)),
        run.dry_run && tag("Dry run"),
      ),
    "tight",
  ],
  ["Status", (run) => badge(run.status)],
  ["Result", result],
  ["Version", (run) => run.version],
  ["Trigger", (run) => (run.trigger === "api" ? "API" : words(run.trigger))],
  ["Started", (run) => moment(run.created_at), "tight"],
];

export function runsTab(app) {
  const none = empty("No runs yet", [
    `Live runs come from `,
    h("code", `POST /v1/apps/${app.slug}/runs`),
    ", a schedule or new data.",
  ]);
  return [
    may("run") && app.working && dryRunPanel(app),
    panel(
      { title: "History" },
      paged(byOffset(`${app.api}/runs`, "runs"), (runs) => table("Runs", COLUMNS, runs), none),
    ),
  ];
}
