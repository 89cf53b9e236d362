import { post } from "../../api/client.js";
import { approximate, asText, isNumber, parseNumber } from "../../api/json.js";
import { field, form, input, select, submit } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { count, percent, plural } from "../../ui/format.js";
import { padded, panel } from "../../ui/layout.js";
import { empty, warnings } from "../../ui/states.js";
import { table } from "../../ui/table.js";
import { HISTORY, noHistory } from "./diff.js";
import { sweepChart } from "./sweep-chart.js";

function findings(sweep, version) {
  const { param, current, points, stable_range: stable } = sweep;
  const steady =
    stable && asText(stable.from) !== asText(stable.to)
      ? `No subject flips at the values tried from ${asText(stable.from)} to ${asText(stable.to)}.`
      : "The nearest other values tried already flip a subject.";
  const number = (heading, key) => [heading, (point) => count(point[key]), "number"];
  const scored = points.some((point) => point.acceptance_score !== null);
  return [
    panel(
      {
        title: `Outcomes as ${param} moves`,
        about: `Over ${plural(sweep.runs_compared, "run")}. Flips count from ${asText(current)}, its value in ${version.toLowerCase()}. ${steady}`,
      },
      padded(sweepChart(sweep, version)),
    ),
    panel(
      {},
      table(
        "Sweep",
        [
          [param, (point) => asText(point.value)],
          number("Passed", "passed"),
          number("Failed", "failed"),
          number("Indeterminate", "indeterminate"),
          number("Automatic", "auto"),
          number("Flips", "flips"),
          scored && [
            "Acceptance",
            ({ acceptance_score: score }) => (score === null ? "—" : percent(score)),
            "number",
          ],
        ],
        points,
      ),
    ),
  ];
}

export function sweepTab(app) {
  const params = app.working?.params ?? {};
  const names = Object.keys(params).filter((name) => isNumber(params[name]));
  if (!names.length) {
    return panel(
      {},
      empty(
        "No number to sweep",
        "Make a threshold a parameter, and this shows what each value of it would have decided.",
      ),
    );
  }
  const [from, to] = ["from", "to"].map((name) =>
    input(name, { required: true, inputmode: "decimal", size: 8 }),
  );
  // Only a suggestion, which the person sees as text before it is sent.
  const suggest = () => {
    const twice = Number((2 * approximate(params[param.value]) || 10).toPrecision(6));
    [from.value, to.value] = twice > 0 ? [0, twice] : [twice, 0];
  };
  const param = select(
    names.map((name) => [name, name]),
    { onchange: suggest },
  );
  const result = h(
    "div.stack",
    panel({}, empty("Try other values on past runs", "Choose a range and press Sweep. Nothing is written.")),
  );
  const run = async (values) => {
    const sweep = await post(`${app.api}/replay/sweep`, {
      param: param.value,
      from: parseNumber(from.value, "From"),
      to: parseNumber(to.value, "To"),
      steps: Number(values.get("steps")),
      last_n_runs: Number(values.get("runs")),
    });
    fill(
      result,
      warnings(sweep.warnings),
      sweep.runs_compared ? findings(sweep, app.working.label) : noHistory(),
    );
  };
  suggest();
  return [
    form(
      "stack",
      run,
      h(
        "div.filters",
        field("Parameter", param),
        field("From", from),
        field("To", to),
        field("Steps", input("steps", { type: "number", min: 2, max: 100, value: 11, required: true })),
        field("History", select(HISTORY, { name: "runs", value: 50 })),
        submit("Sweep"),
      ),
      null,
    ),
    result,
  ];
}
