// The share that passes, and the share that flips, at each value. Drawn at its real width, so its text keeps its size.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import { decimal, grouped, shareOf } from "../../api/decimal";
import { approximate, type Exact } from "../../api/json";

export interface Series {
  name: string;
  tone: "good" | "busy" | "unsure";
  /** A part and its whole, for each point. */
  shares: [part: number, whole: number][];
}

const HEIGHT = 260;
const MARGIN = { top: 26, right: 28, bottom: 28, left: 46 };
const LEVELS = [0, 25, 50, 75, 100];
const LABEL_ROOM = 70;

interface ChartProps {
  sweep: Schema<"BacktestSweep">;
  series: Series[];
  /** The name of the version that has the present value. */
  version: string;
}

function Drawing({
  sweep: { param, current, points },
  series,
  version,
  width,
}: ChartProps & { width: number }) {
  const values = points.map(({ value }) => value);
  const [low, high] = [approximate(values[0] ?? 0), approximate(values.at(-1) ?? 0)];
  const [right, floor] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (value: Exact = 0) =>
    MARGIN.left + ((approximate(value) - low) / (high - low || 1)) * (right - MARGIN.left);
  const y = (part: number, whole: number) => floor - (part / (whole || 1)) * (floor - MARGIN.top);
  const labelled = values.reduce<Exact[]>(
    (kept, value) => (kept.length && x(value) - x(kept.at(-1)) < LABEL_ROOM ? kept : kept.concat(value)),
    [],
  );
  return (
    <svg
      width={width}
      height={HEIGHT}
      role="img"
      aria-label={`Shares for each value of ${param}. The table below has the numbers.`}
    >
      {LEVELS.map((level) => (
        <g key={level}>
          <line class="grid" x1={MARGIN.left} x2={right} y1={y(level, 100)} y2={y(level, 100)} />
          <text x={MARGIN.left - 10} y={y(level, 100) + 4} text-anchor="end">
            {level}%
          </text>
        </g>
      ))}
      {labelled.map((value) => (
        <text key={x(value)} x={x(value)} y={HEIGHT - 6} text-anchor="middle">
          {grouped(decimal(value))}
        </text>
      ))}
      {x(current) >= MARGIN.left && x(current) <= right && (
        <g>
          <line class="present" x1={x(current)} x2={x(current)} y1={MARGIN.top - 6} y2={floor} />
          <text x={x(current)} y={MARGIN.top - 12} text-anchor="middle">
            {version}
          </text>
        </g>
      )}
      {series.map(({ name, tone, shares }) => (
        <g key={name} class={`series ${tone}`}>
          <polyline points={shares.map((share, at) => `${x(values[at])},${y(...share)}`).join(" ")} />
          {shares.map((share, at) => (
            <circle key={at} cx={x(values[at])} cy={y(...share)} r={3}>
              <title>{`${name} at ${grouped(decimal(values[at] ?? 0))}: ${shareOf(...share)}`}</title>
            </circle>
          ))}
        </g>
      ))}
    </svg>
  );
}

export function Chart(props: ChartProps) {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  return (
    <figure class="sweep-chart">
      <div ref={canvas} style={{ height: `${HEIGHT}px` }}>
        {width > 0 && <Drawing {...props} width={width} />}
      </div>
      <ul>
        {props.series.map(({ name, tone }) => (
          <li key={name}>
            <svg class={`series ${tone}`} width={28} height={8} aria-hidden="true">
              <polyline points="1,4 27,4" />
            </svg>
            {name}
          </li>
        ))}
      </ul>
    </figure>
  );
}
