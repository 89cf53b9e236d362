import { path, refresh } from "../../address.js";
import { get, post, put } from "../../api/client.js";
import { asText, parseNumber } from "../../api/json.js";
import { may } from "../../api/session.js";
import { badge } from "../../ui/badges.js";
import { button, field, input, select } from "../../ui/controls.js";
import { ask, drawer } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { count, percent, plural, shortId, shown, words } from "../../ui/format.js";
import { figures, panel } from "../../ui/layout.js";
import { empty, load, notice, warnings } from "../../ui/states.js";
import { inMemory, paged, table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";

export const OUTCOMES = ["passed", "failed", "indeterminate"];

const subjectOf = (item) =>
  item.name ?? item.subject_key ?? (item.run_id ? `Run ${shortId(item.run_id)}` : "Any run");

function expectation(result, auto, outputs = {}) {
  const manner = typeof auto === "boolean" && h("span.muted", auto ? " automatic" : " not automatic");
  const values = Object.entries(outputs).map(([name, value]) => h("span.muted", ` ${name} = ${asText(value)}`));
  return [result && (OUTCOMES.includes(result) ? badge(result) : shown(result)), manner, values];
}

/** The set is replaced whole, so each change starts from a fresh reading of it. */
async function changeSet(api, change) {
  const { tolerance = 0, cases = [] } = (await get(`${api}/acceptance`)).acceptance ?? {};
  await put(`${api}/acceptance`, { tolerance, cases, ...change(cases) });
}

/** A case with its own data is known by its name, and any other by its subject or its run. */
const identity = (item) =>
  item.input ? `name ${item.name}` : item.subject_key ? `subject ${item.subject_key}` : `run ${item.run_id ?? ""}`;

const sameCase = (a, b) => identity(a) === identity(b);

export async function expect(api, wanted) {
  await changeSet(api, (cases) => ({ cases: [...cases.filter((each) => !sameCase(each, wanted)), wanted] }));
  toast("The case is in the acceptance set.");
}

export const mismatchTable = (mismatches) =>
  paged(inMemory(mismatches, 10), (rows) =>
    table(
      "Mismatches",
      [
        ["Subject", subjectOf],
        ["Expected", (row) => expectation(row.expected, row.expected_auto, row.expected_outputs)],
        ["Actual", (row) => expectation(row.actual, row.actual_auto, row.actual_outputs)],
        ["Note", (row) => shown(row.note)],
      ],
      rows,
    ),
  );

function addCase(app) {
  const expected = app.working?.subjects
    ? [
        field("Subject key", input("subject_key", { required: true })),
        field(
          "Expected outcome",
          select(
            OUTCOMES.map((each) => [each, words(each)]),
            { name: "expected_outcome" },
          ),
        ),
      ]
    : [
        field("Expected decision", input("expected_decision", { required: true })),
        field("Run id", input("run_id"), "Leave it empty for the newest run."),
      ];
  ask({
    title: "New case",
    body: [expected, field("Note", input("note"), "Why this is the right answer.")],
    verb: "Add case",
    act: (values) =>
      expect(app.api, Object.fromEntries([...values].filter(([, value]) => value))).then(refresh),
  });
}

const setTolerance = (app, current) =>
  ask({
    title: "Tolerance",
    body: field(
      "Share of cases that may mismatch",
      input("share", { required: true, value: asText(current) }),
      "From 0 to 1. With 0.1, one case in ten may differ.",
    ),
    verb: "Save",
    act: (values) =>
      changeSet(app.api, () => ({ tolerance: parseNumber(values.get("share"), "Tolerance") })).then(refresh),
  });

function strength(app) {
  const survivor = (each) =>
    h(
      "li.card",
      h("p.sentence", each.change),
      h("p.hint", each.rule_id),
      h(
        "div.spread",
        h("span", `${each.subject_key ?? "This run"} would catch it.`),
        button("Add as a case", () => expect(app.api, each.suggested_case).then(report.reload).then(refresh)),
      ),
    );
  const report = load(async () => {
    const found = await post(`${app.api}/acceptance/strength`);
    return [
      h(
        "p",
        `The logic was broken in small ways. The cases caught ${count(found.caught)} of ${plural(found.breaks, "break")}; ${count(found.unobservable)} changed no verdict.`,
      ),
      warnings(found.warnings),
      found.survivors.length > 0 &&
        panel({ title: "Not caught" }, h("ul.cards", found.survivors.map(survivor))),
    ];
  });
  drawer("Strength of the set", report);
}

async function scorecard(app, runId) {
  let card;
  try {
    card = await get(`${app.api}/acceptance/check`, { run_id: runId });
  } catch (error) {
    if (![404, 409].includes(error.status)) throw error;
    return notice("busy", `${error.message} Make a dry run under Runs to score the set.`);
  }
  const run = await get(path`/v1/runs/${card.run_id}`);
  const about = [
    run.dry_run ? "Dry run " : "Run ",
    h("a", { href: path`#/runs/${run.id}` }, shortId(run.id)),
    `, decided by version ${run.version}.`,
  ];
  return [
    app.draft &&
      run.content_hash !== app.draft.content_hash &&
      notice("busy", "This run was not decided by the present draft. Make a dry run to score the draft."),
    warnings(card.warnings),
    panel(
      {
        title: "Check",
        about,
        actions: card.pass ? badge("passed", "The set passes") : badge("failed", "The set fails"),
      },
      figures([
        ["Score", percent(card.score)],
        ["Matched", count(card.matched)],
        ["Mismatched", count(card.evaluated - card.matched)],
        ["Skipped", count(card.skipped)],
      ]),
      card.mismatches.length > 0 && mismatchTable(card.mismatches),
    ),
  ];
}

export async function acceptanceTab(app, query) {
  const { acceptance: set } = await get(`${app.api}/acceptance`);
  const add = may("operate") && button("Add case", () => addCase(app), { icon: "plus" });
  if (!set)
    return panel(
      {},
      empty(
        "No acceptance set yet",
        "List subjects whose right answer you know, and any run can be scored against them.",
        add,
      ),
    );
  const drop = (item) => () =>
    changeSet(app.api, (cases) => ({ cases: cases.filter((each) => !sameCase(each, item)) })).then(refresh);
  const draw = (rows) =>
    table(
      "Cases",
      [
        ["Subject", subjectOf],
        [
          "Expected",
          (item) =>
            expectation(item.expected_outcome ?? item.expected_decision, item.expected_auto, item.expected_outputs),
        ],
        ["Note", (item) => shown(item.note)],
        may("operate") && [
          "Remove",
          (item) => button(`Remove ${subjectOf(item)}`, drop(item), { icon: "trash", bare: true }),
          "actions",
        ],
      ],
      rows,
    );
  const actions = may("operate") && [
    app.mode !== "external" && button("Test strength", () => strength(app)),
    button("Tolerance", () => setTolerance(app, set.tolerance)),
    add,
  ];
  return [
    load(() => scorecard(app, query.run_id)),
    panel(
      {
        title: "Cases",
        about: `${plural(set.cases.length, "case")}, with a tolerance of ${asText(set.tolerance)}.`,
        actions,
      },
      paged(inMemory(set.cases), draw),
    ),
  ];
}
