import { path, withQuery } from "../../address.js";
import { getAll, post } from "../../api/client.js";
import { badge, mark } from "../../ui/badges.js";
import { field, select } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { count, plural, shortId } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { outcomeBar, panel } from "../../ui/layout.js";
import { empty, load, warnings } from "../../ui/states.js";
import { inMemory, paged, table } from "../../ui/table.js";
import { changesBetween } from "./changes.js";

export const HISTORY = [1, 5, 10, 50, 100, 500].map((runs) => [
  runs,
  runs === 1 ? "Last run" : `Last ${runs} runs`,
]);

export const noHistory = () =>
  panel(
    {},
    empty(
      "No history to compare on",
      "This decides past live runs again. It has something to show after the first one.",
    ),
  );

const move = ({ from, to }) => h("span.move", badge(from), icon("arrow"), h("span.unseen", "to"), badge(to));

function headline({ summary, runsCompared, flips }, changes) {
  const kinds = [...Map.groupBy(flips, ({ from, to }) => `${from} ${to}`).values()].sort(
    (a, b) => b.length - a.length,
  );
  const { flippedSubjects, totalSubjects } = summary;
  return h(
    "section.panel.headline",
    { "aria-label": "Summary" },
    h(
      "div.stack",
      h(
        "div",
        h(
          "p.lead",
          h("strong", count(flippedSubjects)),
          ` of ${plural(totalSubjects, "subject")} would be decided differently`,
        ),
        h("p.muted", `On the frozen inputs of ${plural(runsCompared, "run")}. Nothing was written.`),
      ),
      changes,
    ),
    kinds.length > 0 &&
      h(
        "ul.moves",
        kinds.map((kind) => h("li", move(kind[0]), h("strong", count(kind.length)))),
        flips.length < flippedSubjects && h("li.hint", `Among the first ${count(flips.length)} flips`),
      ),
  );
}

function ruleBars(deltas) {
  const widest = Math.max(
    ...deltas.flatMap((rule) => [rule.passesBefore + rule.failsBefore, rule.passesAfter + rule.failsAfter]),
  );
  const side = (label, passed, failed) =>
    h(
      "div.side",
      h("span.muted", label),
      outcomeBar({ passed, failed }, widest),
      h("span.counted", mark("passed"), count(passed)),
      h("span.counted", mark("failed"), count(failed)),
    );
  const rule = (delta) => {
    const more = delta.failsAfter - delta.failsBefore;
    return h(
      "li",
      h(
        "div",
        h("p.sentence", delta.name || delta.ruleId),
        h(
          "p.hint",
          `${delta.ruleId} · ${more ? `fails ${count(Math.abs(more))} ${more > 0 ? "more" : "fewer"}` : "fails as many"}`,
        ),
      ),
      h(
        "div.sides",
        side("Before", delta.passesBefore, delta.failsBefore),
        side("After", delta.passesAfter, delta.failsAfter),
      ),
    );
  };
  return panel(
    { title: "Rules that moved" },
    deltas.length
      ? h("ul.deltas", deltas.map(rule))
      : empty("No rule moved", "Every card passes and fails as often as before."),
  );
}

function flipList(flips) {
  const link = ({ runId, subjectKey }) =>
    h(
      "a",
      { href: withQuery(path`#/runs/${runId}`, { subject_key: subjectKey }) },
      subjectKey ?? `Run ${shortId(runId)}`,
    );
  const what = (flip) =>
    flip.fromDecision === flip.toDecision
      ? `Changed: ${flip.changed.join(", ")}`
      : `${flip.fromDecision ?? "none"} → ${flip.toDecision ?? "none"}`;
  const draw = (rows) =>
    table(
      "Flips",
      [
        ["Subject", link],
        ["Outcome", move],
        ["Decision", what, "tight"],
        ["Run", (flip) => h("code.hash.muted", shortId(flip.runId))],
      ],
      rows,
    );
  return panel(
    { title: "Flips" },
    paged(inMemory(flips), draw, empty("No flips", "Both versions decide every subject alike.")),
  );
}

export async function diffTab(app) {
  const versions = await getAll(`${app.api}/versions`);
  if (versions.length < 2) {
    const edit = app.editable && h("a.button", { href: `${app.href}/edit` }, "Edit the rules");
    return panel(
      {},
      empty(
        "Nothing to compare yet",
        "The diff needs two versions: a published one and, usually, a draft.",
        edit,
      ),
    );
  }
  const label = ({ version, status }) =>
    status === "draft"
      ? `Draft ${version}`
      : `Version ${version}${version === app.version ? " (active)" : ""}`;
  const options = versions.map((each) => [each.version, label(each)]);
  const newest = versions[0].version;
  const picker = (choices, value) => select(choices, { value, onchange: () => result.reload() });
  const baseline = picker(options, app.version && app.version !== newest ? app.version : versions[1].version);
  const [candidate, runs] = [picker(options, newest), picker(HISTORY, 50)];
  const result = load(async () => {
    const [baselineVersionId, candidateVersionId, lastNRuns] = [baseline, candidate, runs].map(({ value }) =>
      Number(value),
    );
    const [diff, changes] = await Promise.all([
      post(`${app.api}/replay/verdict-diff`, { baselineVersionId, candidateVersionId, lastNRuns }),
      changesBetween(app, baselineVersionId, candidateVersionId),
    ]);
    if (!diff.runsCompared) return [warnings(diff.warnings), noHistory()];
    return [
      warnings(diff.warnings),
      headline(diff, changes),
      ruleBars(diff.ruleDeltas),
      flipList(diff.flips),
    ];
  });
  return [
    h("div.filters", field("Baseline", baseline), field("Candidate", candidate), field("History", runs)),
    result,
  ];
}
