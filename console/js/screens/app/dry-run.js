import { go, path } from "../../address.js";
import { exchange, post, reach } from "../../api/client.js";
import { isObject, parseNamed } from "../../api/json.js";
import { button, field } from "../../ui/controls.js";
import { ask } from "../../ui/dialogs.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notice, problem } from "../../ui/states.js";

const MB = 1024 * 1024;
const [MOST_IN_BODY, MOST_UPLOADED] = [3 * MB, 200 * MB];
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

const runBody = (app, body, type) =>
  exchange("POST", `${app.api}/runs?dry_run=true`, { body, headers: { "content-type": type } });

/** The text is sent as it was written, so the server sees every digit. */
const runInput = (app, text) => runBody(app, `{"input": ${text}}`, "application/json");

async function runUpload(app, file) {
  const { upload_id, url } = await post("/v1/uploads");
  const answer = await reach(url, { method: "PUT", body: file.slice() });
  if (!answer.ok)
    throw new Error(`The upload of ${file.name} was answered with ${answer.status}. Try again.`);
  return post(`${app.api}/runs`, { upload_id, dry_run: true });
}

async function runFile(app, file) {
  if (file.size > MOST_UPLOADED)
    throw new Error(`${file.name} is larger than the limit of ${MOST_UPLOADED / MB} MB.`);
  if (/\.json$/i.test(file.name)) {
    const text = await file.text();
    return isObject(parseNamed(text, file.name)) ? runInput(app, text) : runUpload(app, file);
  }
  if (file.size > MOST_IN_BODY) return runUpload(app, file);
  return runBody(app, file, /\.xlsx$/i.test(file.name) ? XLSX : "text/csv");
}

const open = (run) => go(path`#/runs/${run.id}`);

const typeInput = (app) =>
  ask({
    title: "Dry run",
    body: field(
      "Input as JSON",
      h("textarea.code.tall", {
        name: "input",
        required: true,
        spellcheck: "false",
        placeholder: '{"amount": 120.50}',
      }),
    ),
    verb: "Run",
    act: async (values) => {
      parseNamed(values.get("input"), "The input");
      open(await runInput(app, values.get("input")));
    },
  });

export function dryRunPanel(app) {
  const status = h("div.trouble");
  const start = async ([file, ...more]) => {
    if (!file) return;
    try {
      if (more.length) throw new Error("A run takes one file. Drop them one at a time.");
      fill(status, notice("busy", `Deciding ${file.name}…`));
      const run = await runFile(app, file);
      if (zone.isConnected) open(run);
    } catch (error) {
      fill(status, problem(error));
    }
    picker.value = "";
  };
  const picker = h("input", {
    type: "file",
    hidden: true,
    "aria-label": "File for a dry run",
    onchange: () => start(picker.files),
  });
  const hover = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
    if (event.type === "drop") start(event.dataTransfer.files);
  };
  const zone = h(
    "section.drop",
    { "aria-label": "Dry run", ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) },
    icon("upload"),
    h(
      "div",
      h("h2", "Drop a file for a dry run"),
      h(
        "p.muted",
        `CSV, XLSX or JSON, decided by ${app.working.label.toLowerCase()}. No act fires and no review opens.`,
      ),
    ),
    h(
      "div.row",
      button("Type input", () => typeInput(app)),
      button("Choose a file", () => picker.click()),
    ),
    picker,
  );
  return [zone, status];
}
