import { refresh } from "../../address.js";
import { get, post } from "../../api/client.js";
import { button, field } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { notice } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { mismatchTable } from "./acceptance.js";
import { changesBetween } from "./changes.js";
import { keptEdit } from "./editor/kept.js";

async function publish(app, body) {
  const { version, content_hash } = app.draft;
  const done = await post(`${app.api}/versions/${version}/publish`, body, {
    "if-match": `"${content_hash}"`,
  });
  const next = app.enabled ? [] : ["Enable the app to take live runs."];
  toast(
    [`Version ${version} is published.`, ...next, ...done.warnings].join(" "),
    done.warnings.length ? "unsure" : "good",
  );
  refresh();
}

const POLL_MS = 1000;

/** Calls `act()`, and again each time that the backtest which the gate waits for has ended. */
async function afterBacktests(act) {
  const page = location.hash;
  for (;;) {
    let id;
    try {
      return await act();
    } catch (error) {
      if (error.reason !== "backtest_pending") throw error;
      id = error.details.backtest_id;
    }
    const status = h("p", { role: "status" }, "The gate is comparing this version with history.");
    const dialog = document.querySelector("dialog[open]");
    dialog?.querySelector("footer")?.before(status);
    try {
      for (;;) {
        const { status: state, progress } = await get(`/v1/backtests/${encodeURIComponent(id)}`);
        // Someone who has closed the dialog or moved on no longer expects a publish.
        if (dialog?.open === false || location.hash !== page) return;
        if (state === "cancelled") throw new Error("The gate's backtest was cancelled. Nothing was published.");
        if (state !== "queued" && state !== "running") break;
        status.textContent = `The gate is comparing this version with history: ${progress.done} of ${progress.total} runs.`;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    } finally {
      status.remove();
    }
  }
}

/** Calls `act()`. If the gate refuses, shows why, and offers to call it again with the reason for an override. */
export async function throughGate(act) {
  try {
    await afterBacktests(act);
  } catch (error) {
    if (error.reason !== "gate_failed") throw error;
    ask({
      title: "The gate stopped this version",
      body: [
        error.details.findings.map(({ message, mismatches }) => [
          notice("unsure", message),
          mismatches.length > 0 && mismatchTable(mismatches),
        ]),
        field(
          "Reason to publish anyway",
          h("textarea", { name: "override_reason", required: true }),
          "It is kept on the version.",
        ),
      ],
      verb: "Override and publish",
      kind: "danger",
      act: (values) => act(Object.fromEntries(values)),
    });
  }
}

async function confirm(app) {
  const { draft, active } = app;
  const changes = active && (await changesBetween(app, active.version, draft.version));
  const effect = active
    ? `It replaces version ${active.version} for every new run. You can roll back.`
    : "It becomes the app's first active version.";
  ask({
    title: `Publish draft ${draft.version}?`,
    body: [
      h("p", effect),
      changes,
      keptEdit(app).read() && notice("unsure", "The editor has unsaved changes. They are not in this draft."),
    ],
    verb: "Publish",
    act: () => throughGate((override) => publish(app, override)),
  });
}

export const publishButton = (app) =>
  app.editable &&
  app.draft &&
  button(`Publish draft ${app.draft.version}`, () => confirm(app), { kind: "primary" });
