import { approximate, asText } from "../../api/json.js";
import { fill, h, svg } from "../../ui/dom.js";
import { count, words } from "../../ui/format.js";

const HEIGHT = 280;
const MARGIN = { top: 26, right: 20, bottom: 28, left: 52 };
const SERIES = { passed: "good", failed: "bad", indeterminate: "unsure", flips: "busy" };

function ticks(most) {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
  const step = [1, 2, 5, 10].map((each) => each * magnitude).find((each) => each * 5 >= most);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

function draw({ param, current, points: given, stable_range: stable }, version, width) {
  const points = given.toSorted((a, b) => approximate(a.value) - approximate(b.value));
  const [low, high] = [points[0], points.at(-1)].map(({ value }) => approximate(value));
  const levels = ticks(
    Math.max(1, ...points.flatMap((point) => Object.keys(SERIES).map((name) => point[name]))),
  );
  const [right, floor] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (value) => MARGIN.left + ((approximate(value) - low) / (high - low || 1)) * (right - MARGIN.left);
  const y = (subjects) => floor - (subjects / levels.at(-1)) * (floor - MARGIN.top);
  const within = (value) => Math.min(right, Math.max(MARGIN.left, x(value)));
  const every = Math.ceil(points.length / (width / 80));
  const brief = (value) => approximate(value).toLocaleString("en", { maximumSignificantDigits: 6 });
  const series = ([name, tone]) =>
    svg(
      `g.series.${tone}`,
      svg("polyline", { points: points.map((point) => `${x(point.value)},${y(point[name])}`).join(" ") }),
      points.map((point) =>
        svg(
          "circle",
          { cx: x(point.value), cy: y(point[name]), r: 3 },
          svg("title", `${words(name)} at ${asText(point.value)}: ${count(point[name])}`),
        ),
      ),
    );
  return svg(
    "svg",
    {
      width,
      height: HEIGHT,
      role: "img",
      "aria-label": `Outcomes for each value of ${param}. The table below has the numbers.`,
    },
    stable &&
      svg("rect.stable", {
        x: within(stable.from),
        width: within(stable.to) - within(stable.from),
        y: MARGIN.top,
        height: floor - MARGIN.top,
      }),
    levels.map((level) => [
      svg("line.grid", { x1: MARGIN.left, x2: right, y1: y(level), y2: y(level) }),
      svg("text", { x: MARGIN.left - 10, y: y(level) + 4, "text-anchor": "end" }, count(level)),
    ]),
    points
      .filter((_, index) => index % every === 0)
      .map(({ value }) => svg("text", { x: x(value), y: HEIGHT - 6, "text-anchor": "middle" }, brief(value))),
    within(current) === x(current) && [
      svg("line.current", { x1: x(current), x2: x(current), y1: MARGIN.top - 6, y2: floor }),
      svg("text", { x: x(current), y: MARGIN.top - 12, "text-anchor": "middle" }, version),
    ],
    Object.entries(SERIES).map(series),
  );
}

/** Drawn at its real width, so that its text keeps its size on a phone. Each line has its own dashes. */
export function sweepChart(sweep, version) {
  const canvas = h("div.canvas");
  new ResizeObserver(
    ([{ contentRect }]) => contentRect.width && fill(canvas, draw(sweep, version, contentRect.width)),
  ).observe(canvas);
  const key = ([name, tone]) =>
    h(
      "li",
      svg(
        `svg.series.${tone}`,
        { width: 28, height: 8, "aria-hidden": "true" },
        svg("polyline", { points: "1,4 27,4" }),
      ),
      words(name),
    );
  return h("figure.chart", canvas, h("ul.legend", Object.entries(SERIES).map(key)));
}
