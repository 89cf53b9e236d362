// The verdict matrix. The server filters and pages it, so a run of any size costs one page.

import { path, replaceAddress, withQuery } from "../../address.js";
import { get, send } from "../../api/client.js";
import { badge, mark } from "../../ui/badges.js";
import { button, field, input, select } from "../../ui/controls.js";
import { drawer } from "../../ui/dialogs.js";
import { fill, h } from "../../ui/dom.js";
import { download } from "../../ui/download.js";
import { count, shortId, shown, words } from "../../ui/format.js";
import { panel } from "../../ui/layout.js";
import { empty } from "../../ui/states.js";
import { paged, table } from "../../ui/table.js";
import { OUTCOMES } from "../app/acceptance.js";
import { expectButton, verdictView } from "./evidence.js";

const PAGE = 50;
const STATUSES = [...OUTCOMES, "not_applicable"];

function grid(run, sentences, verdicts) {
  const inspect = (verdict) =>
    drawer(
      verdict.subject_key,
      verdictView(verdict, sentences),
      expectButton(run, { subject_key: verdict.subject_key, expected_outcome: verdict.outcome }),
    );
  const ruleColumn = ({ rule_id }) => [
    h("span", { title: sentences.get(rule_id) }, rule_id),
    ({ rules }) => mark(rules.find((rule) => rule.rule_id === rule_id)?.outcome ?? "not_applicable"),
    "rule",
  ];
  const outputs = [...new Set(verdicts.flatMap((verdict) => Object.keys(verdict.outputs)))];
  return table(
    "Verdicts",
    [
      [
        "Subject",
        (verdict) => h("button.link", { onclick: () => inspect(verdict) }, verdict.subject_key),
        "subject",
      ],
      ["Outcome", (verdict) => badge(verdict.outcome)],
      ["Decision", (verdict) => [verdict.decision, verdict.auto && h("span.muted", " · auto")], "tight"],
      ...run.summary.rules.map(ruleColumn),
      ...outputs.map((name) => [name, (verdict) => shown(verdict.outputs[name]), "number"]),
    ],
    verdicts,
  );
}

function filterControls({ rules }, query) {
  const any = (label) => ["", label];
  const byRule = rules.flatMap((rule) =>
    STATUSES.filter((status) => rule[status] > 0).map((status) => [
      `${status} ${rule.rule_id}`,
      `${rule.rule_id}: ${words(status).toLowerCase()} (${count(rule[status])})`,
    ]),
  );
  return [
    field(
      "Outcome",
      select([any("Any"), ...OUTCOMES.map((each) => [each, words(each)])], {
        name: "rolled",
        value: query.rolled,
      }),
    ),
    field(
      "Card",
      select([any("Any"), ...byRule], { name: "card", value: query.rule && `${query.status} ${query.rule}` }),
    ),
    field(
      "Automatic",
      select([any("Either"), [true, "Yes"], [false, "No"]], { name: "auto", value: query.auto }),
    ),
    field(
      "Subject",
      input("subject_key", { type: "search", placeholder: "Exact key", value: query.subject_key }),
    ),
  ];
}

export function matrix(run, sentences, query) {
  const address = path`/v1/runs/${run.id}/verdicts`;
  const rows = h("div.matrix");
  const selection = () => {
    const { card, ...rest } = Object.fromEntries(new FormData(filters));
    const [status, ...rule] = card.split(" ");
    return { ...rest, status, rule: rule.join(" ") };
  };
  const draw = () => {
    const wanted = selection();
    const fetchPage = async (cursor) => {
      const { verdicts, next } = await get(address, { ...wanted, limit: PAGE, cursor });
      return {
        items: verdicts,
        next,
        total: Object.values(wanted).some(Boolean) ? null : run.summary.subjects,
      };
    };
    const none = empty("No subject matches", "Loosen a filter. A subject's key must be given whole.");
    fill(
      rows,
      paged(fetchPage, (verdicts) => grid(run, sentences, verdicts), none),
    );
  };
  const onchange = () => {
    replaceAddress(withQuery(path`#/runs/${run.id}/verdicts`, selection()));
    draw();
  };
  const exportCsv = async () => {
    const answer = await send("GET", withQuery(address, { ...selection(), format: "csv" }));
    download(await answer.blob(), `verdicts-${shortId(run.id)}.csv`);
  };
  const filters = h(
    "form.filters",
    { onchange, onsubmit: (event) => event.preventDefault() },
    filterControls(run.summary, query),
    button("Export CSV", exportCsv, { icon: "download" }),
  );
  draw();
  return [filters, panel({}, rows)];
}
