import { refresh } from "../../../address.js";
import { patch, post } from "../../../api/client.js";
import { sorted } from "../../../api/json.js";
import { button, segments } from "../../../ui/controls.js";
import { ask } from "../../../ui/dialogs.js";
import { fill, h } from "../../../ui/dom.js";
import { plural } from "../../../ui/format.js";
import { notice, problem, warnings } from "../../../ui/states.js";
import { toast } from "../../../ui/toast.js";
import { cardsForm, fitsForm } from "./form.js";
import { keptEdit } from "./kept.js";
import { sourceEditor } from "./source.js";

const QUIET_MS = 350;

function problemList(errors, reveal) {
  const entry = (error) =>
    h(
      "li",
      h("button.link", { type: "button", onclick: () => reveal(error) }, error.path),
      " ",
      error.message,
    );
  return notice("bad", h("strong", plural(errors.length, "problem")), h("ul", errors.map(entry)));
}

function offerOverwrite(overwrite) {
  ask({
    title: "The draft has changed",
    body: h(
      "p",
      "Someone saved this app after you began. Cancel and choose Discard to see their draft, or replace it with yours.",
    ),
    verb: "Replace their draft",
    kind: "danger",
    act: overwrite,
  });
}

/** Each view of the content offers `element`, `unreadable()`, `mark(errors)` and `reveal(error)`. */
export async function editorTab(app) {
  const blank = { mode: app.mode, gate: { days: 90 } };
  const stored = app.working ? await app.contentOf(app.working.version) : blank;
  const saved = sorted(stored);
  const kept = keptEdit(app);
  const edit = kept.read() ?? { base: app.working?.content_hash, content: stored };
  const [body, findings, status] = [h("div"), h("div.findings"), h("span.muted", { role: "status" })];
  let view, timer;
  let checks = 0;

  function report(errors, cautions) {
    view.mark(errors);
    fill(findings, errors.length ? problemList(errors, (error) => view.reveal(error)) : warnings(cautions));
  }

  async function check() {
    const turn = ++checks;
    if (view.unreadable().length) return report(view.unreadable());
    try {
      const found = await post("/v1/apps/manifest/validate", edit.content);
      if (turn === checks) report(found.errors, found.warnings);
    } catch (error) {
      if (turn === checks) fill(findings, problem(error));
    }
  }

  function changed() {
    const unsaved = sorted(edit.content) !== saved;
    if (unsaved) kept.write(edit);
    else kept.drop();
    fill(status, unsaved || view.unreadable().length ? "Unsaved changes" : "No unsaved changes");
    clearTimeout(timer);
    timer = setTimeout(check, QUIET_MS);
  }

  function open(kind) {
    if (view?.unreadable().length || (kind === "cards" && !fitsForm(edit.content))) {
      toast("Mend the problems first.", "bad");
      return false;
    }
    view = (kind === "cards" ? cardsForm : sourceEditor)(edit, changed);
    fill(body, view.element);
    changed();
  }

  async function store(base) {
    const { version } = await patch(
      app.api,
      { content: edit.content },
      base ? { "if-match": `"${base}"` } : {},
    );
    kept.drop();
    toast(`Saved as draft ${version}.`);
    refresh();
  }

  async function save() {
    let errors = view.unreadable();
    try {
      if (!errors.length) return await store(edit.base);
    } catch (error) {
      if (error.reason === "draft_changed") return offerOverwrite(() => store(error.details.content_hash));
      if (!(errors = error.details?.errors)) throw error;
    }
    report(errors);
    view.reveal(errors[0]);
  }

  const discard = () =>
    ask({
      title: "Discard your changes?",
      body: h("p", "The editor goes back to what was last saved."),
      verb: "Discard",
      kind: "danger",
      act: () => {
        kept.drop();
        refresh();
      },
    });
  const first = fitsForm(edit.content) ? "cards" : "json";
  open(first);
  return [
    h(
      "div.spread",
      segments(
        "Editor",
        [
          ["cards", "Cards"],
          ["json", "JSON"],
        ],
        first,
        open,
      ),
      h("span.muted", "Reads, acts, thresholds and the gate are in the JSON."),
    ),
    body,
    h(
      "div.save-bar",
      findings,
      h(
        "div.spread",
        status,
        h("div.row", button("Discard", discard), button("Save draft", save, { kind: "primary" })),
      ),
    ),
  ];
}
