import { path, refresh, withQuery } from "../../address.js";
import { get } from "../../api/client.js";
import { badge, mark, tag } from "../../ui/badges.js";
import { fill, h } from "../../ui/dom.js";
import { count, moment, plural, shortId, words } from "../../ui/format.js";
import { figures, pageHead, panel, tabbed } from "../../ui/layout.js";
import { empty, load, notice, problem, warnings } from "../../ui/states.js";
import { OUTCOMES } from "../app/acceptance.js";
import { expectButton, verdictView } from "./evidence.js";
import { journalTab } from "./journal.js";
import { matrix } from "./matrix.js";
import { sealTab } from "./seal.js";

const POLL_MS = { queued: 1000, running: 1000, awaiting_decision: 5000 };

/** A deleted app's runs stay readable, so its name and sentences may be missing. */
async function context(run) {
  const api = path`/v1/apps/${run.app_id}`;
  const ifGone = (error) => (error.status === 404 ? null : Promise.reject(error));
  const [app, version] = await Promise.all([
    get(api).catch(ifGone),
    get(`${api}/versions/${run.version}`).catch(ifGone),
  ]);
  // A draft is edited in place: its present sentences may not be those that this run was decided by.
  const cards = version?.content_hash === run.content_hash ? (version.content.logic?.cards ?? []) : [];
  return { app, sentences: new Map(cards.map((card) => [card.id, card.sentence])) };
}

function underWay(first) {
  const place = h("div.panel", { role: "status" });
  const watch = (run) => {
    if (!POLL_MS[run.status]) return refresh();
    const doing =
      run.status === "awaiting_decision"
        ? "Waiting for an outside decider"
        : words(run.progress?.stage ?? run.status);
    fill(
      place,
      empty(`${doing}…`, [
        run.progress?.rows > 0 && `${plural(run.progress.rows, "row")}. `,
        "This page updates by itself.",
      ]),
    );
    const again = () => get(path`/v1/runs/${run.id}`).then(watch, (error) => fill(place, problem(error)));
    setTimeout(() => place.isConnected && again(), POLL_MS[run.status]);
  };
  watch(first);
  return place;
}

function verdictsTab(run, sentences, query) {
  if (POLL_MS[run.status]) return underWay(run);
  if (run.status !== "completed")
    return panel(
      {},
      empty("No verdicts", "The run ended before it decided. The journal shows how far it came."),
    );
  if (run.outcome) {
    const { resolution } = run;
    return [
      resolution &&
        notice(
          "busy",
          `${resolution.decided_by.label} later resolved this as ${resolution.outcome}: ${resolution.decision}.`,
        ),
      verdictView({ ...run, rules: run.rules ?? [] }, sentences),
      expectButton(run, { run_id: run.id, expected_decision: run.decision }),
    ];
  }
  const { summary } = run;
  return [
    panel(
      {},
      figures([
        ["Subjects", count(summary.subjects)],
        ...OUTCOMES.map((each) => [[mark(each), words(each)], count(summary[each])]),
        ["Automatic", count(summary.auto)],
      ]),
    ),
    matrix(run, sentences, query),
  ];
}

export async function runPage(id, wanted, query) {
  const run = await get(path`/v1/runs/${id}`);
  const { app, sentences } = await context(run);
  const tab = (label, view) => ({ label, view: () => load(view) });
  const scored =
    app && run.status === "completed" && withQuery(path`#/apps/${app.id}/acceptance`, { run_id: run.id });
  return [
    pageHead({
      back: app && { href: path`#/apps/${app.id}/runs`, label: app.display_name },
      title: `Run ${shortId(run.id)}`,
      beside: [badge(run.status), run.dry_run && tag("Dry run")],
      about: [
        moment(run.created_at),
        ` · Version ${run.version}`,
        run.decided_by && ` · Decided by ${run.decided_by.label}`,
      ],
      actions: scored && h("a.button", { href: scored }, "Check acceptance"),
    }),
    run.error && problem(run.error),
    warnings(run.warnings),
    tabbed(
      path`#/runs/${run.id}`,
      {
        verdicts: tab("Verdicts", () => verdictsTab(run, sentences, query)),
        journal: tab("Journal", () => journalTab(run)),
        seal: tab("Seal", () => sealTab(run)),
      },
      wanted,
    ),
  ];
}
